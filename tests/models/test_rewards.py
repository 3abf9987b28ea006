"""Weights from events, on the demo's people with made-up habits."""

import random
from dataclasses import replace

import numpy as np
import pytest

from cypher.core.entities import Event
from models.ranking.features import FEATURES, GOAL, ROLE
from models.ranking.fit import Fit
from models.training.careers import career_triples
from models.training.choices import Timeline, gather_choices
from models.training.export import hetero_data
from models.training.rewards import learn_reward
from models.training.snapshot import read_snapshot

DEFAULT = Fit.default(list(FEATURES.values()))


@pytest.fixture(scope="module")
def snapshot(sample):
    return read_snapshot(sample.workspace.graph, sample.workspace.knowledge())


def with_views(snapshot, jobs_for):
    rng = random.Random(0)
    users = [
        replace(
            user, feedback=[Event(job, "viewed", day + rng.random()) for day, job in enumerate(jobs_for(user, rng))]
        )
        for user in snapshot.users
    ]
    return replace(snapshot, users=users)


def of_one_employer(snapshot):
    def jobs_for(_, rng):
        employer = rng.choice(snapshot.jobs).posting.employer
        return rng.sample([job.id for job in snapshot.jobs if job.posting.employer == employer], 3)

    return with_views(snapshot, jobs_for)


def learn(sample, snapshot):
    return learn_reward(sample.workspace.scorer().shortlist, snapshot.users, Timeline.of(snapshot), seed=0)


def test_learnt_weights_win_where_people_choose_by_something_else(sample, snapshot):
    reward = learn(sample, of_one_employer(snapshot))
    weights = reward.fit.weights
    assert (reward.source, reward.trial["events"]) == ("events", 72)
    assert reward.trial["learnt"] > 2 * reward.trial["defaults"]
    assert weights["liked employer"] > 10 * DEFAULT.weights["liked employer"]
    assert weights[GOAL.name] > weights[ROLE.name] > 0
    assert all(weights[each.name] == each.reward for each in DEFAULT.features if not each.is_learnt)


def test_the_defaults_stay_where_people_choose_as_they_do_or_events_are_few(sample, snapshot):
    scorer = sample.workspace.scorer()

    def best(user, _):
        scored = scorer.score(scorer.profiles([user]), scorer.jobs.everything())
        return [scorer.jobs.ids[scored.pool.rows[0, np.where(scored.pool.valid, scored.fits, -9).argmax()]]]

    agreeing = learn(sample, with_views(snapshot, best))
    assert (agreeing.source, agreeing.fit.weights, agreeing.trial["defaults"]) == ("the defaults", DEFAULT.weights, 1)
    few = learn(sample, of_one_employer(replace(snapshot, users=snapshot.users[:20])))
    assert (few.source, few.trial) == ("the defaults", {})


def test_no_later_event_is_known_to_an_earlier_one(sample, snapshot):
    whole, shortlist = of_one_employer(snapshot), sample.workspace.scorer().shortlist
    moments = Timeline.of(whole).earlier[:150]
    cut = [replace(u, feedback=[e for e in u.feedback if e.at <= moments[-1].event.at]) for u in whole.users]
    knowing = gather_choices(shortlist, whole.users, moments, 0)
    by_id = {user.id: user for user in cut}
    blind = gather_choices(shortlist, cut, [each._replace(person=by_id[each.person.id]) for each in moments], 0)
    assert np.array_equal(knowing.features, blind.features)


def test_the_networks_see_roles_moves_and_events(snapshot):
    viewed = of_one_employer(snapshot)
    data = hetero_data(viewed)
    heads, _, tails = career_triples(viewed, data).T.numpy()
    kinds = np.repeat(data.node_types, [data[kind].num_nodes for kind in data.node_types])
    joined = list(zip(kinds[heads], kinds[tails], strict=True))
    assert joined.count(("User", "Job")) == 3 * len(snapshot.users)
    assert joined.count(("User", "Occupation")) > len(snapshot.users)
    assert ("Occupation", "Occupation") in joined
