import pytest

from ingest.linking.encoder import choose_encoder
from ingest.linking.linker import Linker
from ingest.linking.match_index import compile_index
from ingest.linking.matcher import Matcher
from ingest.linking.vocabulary import Vocabulary
from tests.ingest.small_taxonomy import small_taxonomy


@pytest.fixture(scope="session", params=["our own small taxonomy", "ESCO"])
def vocabulary_and_linker(request):
    if request.param == "ESCO":
        knowledge = request.getfixturevalue("_esco").workspace.knowledge()
        return knowledge.vocabulary, knowledge.linker
    concepts, edges = small_taxonomy()
    vocabulary = Vocabulary(concepts, choose_encoder(None))
    return vocabulary, Linker(Matcher(vocabulary.encoder, compile_index(vocabulary, edges)))


@pytest.fixture(scope="session")
def linker(vocabulary_and_linker):
    return vocabulary_and_linker[1]


@pytest.fixture(scope="session")
def esco_linker(_esco):
    return _esco.workspace.knowledge().linker
