import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cypher.core.vectors import unit
from ingest.linking import encoder as encoding
from ingest.parsing.examples import read_examples

SENTENCES = read_examples("english_statements.tsv", "private")[0]


@given(st.lists(st.sampled_from(SENTENCES[:60]) | st.text(max_size=12), min_size=1, max_size=12))
def test_a_text_has_the_same_vector_in_any_batch(texts):
    encoder = encoding.choose_encoder(None)
    assert np.array_equal(encoder.encode(texts), np.concatenate([encoder.encode([text]) for text in texts]))


def test_fixed_scales_keep_the_published_networks_vectors():
    encoder, texts = encoding.choose_encoder(None), SENTENCES[::20]
    published = encoding.onnx_session(encoder._file("onnx/model_quantized.onnx"))
    ids = [np.array([encoder._tokenizer.encode(text).ids], np.int64) for text in texts]
    theirs = unit(np.array([encoding._run(published, own)[0][0].mean(0) for own in ids]))
    cosines = (encoder.encode(texts) * theirs).sum(1)
    assert cosines.mean() > 0.98
    assert cosines.min() > 0.95
