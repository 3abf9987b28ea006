"""What a user could rank CVs' texts against adverts with instead. Each gives its name, and scores of CVs by jobs."""

import bm25s
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from cypher.core.vectors import unit
from ingest.linking.titles import line_of_work


def text_scores(cvs, jobs, encoder):
    titles, adverts = [job["title"] for job in jobs], [f"{job['title']}\n{job['description']}" for job in jobs]
    tfidf, bm25 = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit(adverts), bm25s.BM25()
    bm25.index(bm25s.tokenize(adverts, show_progress=False), show_progress=False)
    yield "BM25", np.array([bm25.get_scores(cv) for cv in bm25s.tokenize(cvs, return_ids=False, show_progress=False)])
    yield "TF-IDF", (tfidf.transform(cvs) @ tfidf.transform(adverts).T).toarray()
    yield "Plain MiniLM", encoder.encode(cvs) @ unit(encoder.cached(adverts) + encoder.cached(titles)).T


def title_scores(cvs, jobs, encoder):
    headlines, titles = [cv.splitlines()[0] for cv in cvs], [job["title"] for job in jobs]
    for name, worded in (
        ("MiniLM, the CV's first line against the job's title", str),
        ("The same, without words of level", line_of_work),
    ):
        yield name, encoder.encode(list(map(worded, headlines))) @ encoder.cached(list(map(worded, titles))).T
