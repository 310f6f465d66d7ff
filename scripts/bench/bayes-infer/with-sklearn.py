"""Does bayes-infer's job with scikit-learn: with-sklearn.py METHOD ALPHA TRAINING EVIDENCE

TRAINING is a CSV with the columns class and weight, and then either text or several of categories.
EVIDENCE is lines of words, or a CSV of those categories. It prints a JSON object for each line.
"""
import csv
import itertools
import json
import sys

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB
from sklearn.preprocessing import OrdinalEncoder

method, alpha, training, evidence = sys.argv[1:]
_, *rows = csv.reader(open(training))
if method == "categorical":
    encoder, examples = OrdinalEncoder(dtype=int), [row[2:] for row in rows]
    lines = itertools.islice(csv.reader(open(evidence)), 1, None)
else:
    encoder, examples = CountVectorizer(analyzer=str.split), [row[2] for row in rows]
    lines = open(evidence)

model = {"bernoulli": BernoulliNB, "multinomial": MultinomialNB, "categorical": CategoricalNB}[method](alpha=float(alpha))
model.fit(encoder.fit_transform(examples), [row[0] for row in rows], sample_weight=[float(row[1]) for row in rows])
classes = model.classes_.tolist()
while batch := list(itertools.islice(lines, 10_000)):
    shares = model.predict_proba(encoder.transform(batch))
    for best, row in zip(shares.argmax(axis=1).tolist(), shares.tolist()):
        sys.stdout.write(json.dumps({"best": classes[best], "probabilities": dict(zip(classes, row))}) + "\n")
