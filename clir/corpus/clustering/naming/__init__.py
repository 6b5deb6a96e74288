"""Names clusters: each language's `phrases`, in the reader's `wording`, chosen by `voting`."""
