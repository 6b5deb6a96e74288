"""Scores for runs, as trec_eval computes them."""

from clir.evaluation.scoring import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
