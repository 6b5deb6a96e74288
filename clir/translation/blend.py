"""Several dictionaries as one, weighed against the collection that is to be searched."""

from collections.abc import Sequence
from itertools import chain, compress, islice, pairwise

import numpy as np

from clir.analysis.analyzer import analyzer_for, lower
from clir.model import Group, Query, Topic, Vocabulary
from clir.translation.cells import Cells, ranges, starts_of
from clir.translation.context_kernel import support
from clir.translation.lexicon import Speller
from clir.translation.segments import Unit
from clir.translation.wording import content_units
from clir.translation.words import Evidence, WordTranslator

ITSELF, ITSELF_AS_NAME = 0.05, 0.2
AGREE = 0.5
DFP, DFK = 0.2, 20.0
MOST, LEAST = 10, 0.03
PRE = 0.02
PHRASE_ALT, EDGE = 1.0, 0.1
W_FOUND, W_CONF, W_STOP, W_TOP, W_NAME, W_PHRASE, W_PART, W_VERB, W_DF = 0.3, 0.1, 1.0, 0.0, 1.0, 0.5, 0.7, 0.0, 0.0
CTX, SMOOTH, FLOOR, DECAY, MODE = 0.6, 0.2, 0.3, 0.0, 0.5
SCALE, FLAT, MULT = 0.3, 0.6, 1.0
FINAL = 0.03
W_CTX = 0.0
TRIM = 1
KNOWN_COG = 1.0


class Blend(WordTranslator):
    def __init__(self, members: Sequence[WordTranslator]):
        super().__init__(members[0].source, members[0].target)
        self._members = members
        self.lexicon = next((member.lexicon for member in members if member.lexicon), None)
        self._speller = Speller(self.target)

    def headwords(self) -> list[Sequence[str]]:
        return [keys for member in self._members for keys in member.headwords()]

    def translate(self, topics, vocabulary=None):
        rows = self.segmenter.units([topic.text for topic in topics])
        if TRIM:
            rows = content_units(topics, rows, self.source)
        kinds = list({(u.text, u.capitalised, u.extra): None for row in rows for u in row})
        if not kinds:
            return [Query() for _ in topics]
        numbers = {kind: n for n, kind in enumerate(kinds)}
        words = [k[0] for k in kinds]
        n = len(words)
        names = np.array([k[1] for k in kinds])
        tables = [(m.trust, m.lookup(words, vocabulary)) for m in self._members]
        known = np.array([bool(e) for e in tables[0][1]]) & ~names
        tables.append((1.0, [{} if x else {lower(w): ITSELF_AS_NAME if c else ITSELF} for w, c, x in kinds]))
        strings = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(t for _, t in tables))))
        stop = analyzer_for(self.target).stop_words
        first = {}
        term = {s: first.setdefault(k, i) if s not in stop else i for i, (s, k) in enumerate(zip(strings, self._speller.keys(strings)))}
        is_stop = np.array([s in stop for s in strings])
        factor = np.array([1.0 if " " not in s else EDGE if s.split()[0] in stop or s.split()[-1] in stop else PHRASE_ALT for s in strings])
        parts = []
        for k, (trust, table) in enumerate(tables):
            c = Cells(np.repeat(np.arange(n), list(map(len, table))), np.array([term[s] for e in table for s in e], np.int64), np.array([w for e in table for w in e.values()])).merged()
            if k == 1: trust = trust * np.where(known[c.rows], KNOWN_COG, 1)
            parts.append(c.weighted((trust * c.weights * factor[c.items]) ** AGREE))
        c = Cells(*map(np.concatenate, zip(*parts))).merged()
        c = c.weighted(c.weights ** (1 / AGREE)).best(20, PRE)
        conf = c.totals(n) + 1e-9
        stops = c.chosen(is_stop[c.items]).totals(n) / conf
        df = vocabulary.frequencies([strings[i] for i in c.items.tolist()]) if vocabulary is not None else np.ones(len(c.rows))
        found = c.chosen(df > 0).totals(n)
        c = c.weighted(c.weights * (df / (df + DFK * len(vocabulary or "x") / 1e4)) ** DFP * (df > 0)).best(MOST, LEAST).normalised()
        weights = (found / conf) ** W_FOUND * np.minimum(found, 1) ** W_CONF * np.maximum(1 - stops, 0) ** W_STOP * np.where(names, W_NAME, 1)
        if W_VERB:
            weights *= 1 - W_VERB * np.array([p.get("v", 0) + p.get("r", 0) for p in self.lexicon.parts_of_speech(words)])
        b = c.bounds(n)
        has = (np.diff(b) > 0).tolist()
        rows = [[u for u in row if has[numbers[u.text, u.capitalised, u.extra]]] for row in rows]
        units = list(chain.from_iterable(rows))
        if not units:
            return [Query() for _ in topics]
        which = np.array([numbers[u.text, u.capitalised, u.extra] for u in units])
        g, cells = ranges(b[which], b[which + 1])
        a = Cells(g, c.items[cells], c.weights[cells])
        gb = starts_of(list(map(len, rows)))
        qb = a.bounds(len(units))[gb]
        gw = weights[which] * np.array([W_PHRASE if u.extra else 1 for u in units])
        if CTX and vocabulary is not None:
            spelled = [strings[i] for i in a.items.tolist()]
            ms = vocabulary.cooccurrences([spelled[s:e] for s, e in zip(qb[:-1].tolist(), qb[1:].tolist())])
            places = np.array([(i, u.start, u.end) for i, u in enumerate(units)])[g]
            logs = support(np.concatenate([m.ravel() for m in ms]), qb, places, a.weights, len(vocabulary), np.array([SMOOTH, FLOOR, DECAY, MODE]))
            a = a.weighted(a.weights * np.exp(CTX * logs))
            gw *= a.totals() ** W_CTX
        a = a.best(MOST, FINAL)
        a = a.weighted(a.weights ** FLAT).normalised()
        tops = a.weights[a.bounds(len(units))[:-1]]
        a = a.weighted(MULT * a.weights / tops[a.rows] ** SCALE)
        gw = (gw * tops ** W_TOP).tolist()
        ds = a.dicts([strings[i] for i in a.items.tolist()], len(units))
        groups = []
        for u, d, w in zip(units, ds, gw):
            groups.append(Group(d, w, source=u.text, span=(u.start, u.end)))
        out = []
        for s, e in zip(gb[:-1].tolist(), gb[1:].tolist()):
            if W_PART != 1:
                for i in range(s, e):
                    if units[i].extra:
                        for j in range(i + 1, e):
                            if units[j].end <= units[i].end and not units[j].extra:
                                groups[j] = Group(ds[j], gw[j] * W_PART, source=units[j].text, span=groups[j].span)
            out.append(Query(tuple(groups[s:e])))
        return out
