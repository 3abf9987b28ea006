from unittest.mock import patch

import numpy as np
import pytest

from models.ranking.features import FEATURES, Feature
from recommender import CareerKG


def test_a_new_feature_breaks_no_published_model_and_the_next_model_lists_it(small):
    before = small.recommend("user_1", 10)
    new = Feature("squared cosine", reward=0.3, values=lambda pairs: np.square(pairs.cosines))
    extended = {new.name: new} | FEATURES  # it goes first, so that nothing can rest on a feature's position
    with patch.dict(FEATURES, extended, clear=True), CareerKG(small.workspace.settings) as kg:
        assert kg.recommend("user_1", 10) == before
        version = kg.train().model_version
        manifest = kg.query("MATCH (m:Model {version: $v}) RETURN m.features AS features", {"v": version})
        assert manifest == [{"features": list(extended)}]
        assert kg.workspace.scorer().model.card.fit_weights[new.name] == pytest.approx(new.reward, abs=0.1)
        why = kg.explain("user_1", before.recommendations[0].job, "shap")
        assert why.baseline + sum(c.value for c in why.contributions) == pytest.approx(why.q_value, abs=1e-4)
    with CareerKG(small.workspace.settings) as kg:  # the feature is withdrawn again
        assert kg.recommend("user_1", 10) == before
