"""Stage 1: TransE vectors for every node, with PyKEEN."""

import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import TransE
from pykeen.regularizers import LpRegularizer
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

from models.recipe import TransESettings
from models.runtime import device, show_bars

MIN_BATCHES = 30  # in an epoch, so that a small graph still gets enough steps


def train_transe(triples: torch.Tensor, nodes: int, settings: TransESettings, seed: int) -> tuple[TransE, list[float]]:
    """The model, and its loss in each epoch."""
    factory = CoreTriplesFactory.create(triples, num_entities=nodes, num_relations=int(triples[:, 1].max()) + 1)
    model = TransE(
        triples_factory=factory,
        embedding_dim=settings.dimension,
        regularizer=LpRegularizer(weight=settings.l1, p=1.0) if settings.l1 else None,
        random_seed=seed,
    ).to(device())
    kind = torch.optim.Adam if settings.optimiser == "adam" else torch.optim.SGD
    optimiser = kind(model.parameters(), lr=settings.learning_rate, weight_decay=settings.l2)
    loop = SLCWATrainingLoop(
        model=model, triples_factory=factory, optimizer=optimiser, automatic_memory_optimization=False
    )
    losses = loop.train(
        triples_factory=factory,
        num_epochs=settings.epochs,
        batch_size=min(settings.batch_size, 1 + len(triples) // MIN_BATCHES),
        use_tqdm=show_bars(),
        use_tqdm_batch=False,
        tqdm_kwargs={"leave": False},
        pin_memory=False,
    )
    return model, [float(loss) for loss in losses or ()]


def node_vectors(model: TransE) -> torch.Tensor:
    vectors: torch.Tensor = model.entity_representations[0](indices=None).detach()
    return vectors


def split(triples: torch.Tensor, seed: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The paper's 85/15 split."""
    order = torch.randperm(len(triples), generator=torch.Generator().manual_seed(seed))
    cut = round(0.85 * len(triples))
    return triples[order[:cut]], triples[order[cut:]]


def link_prediction(model: TransE, known: torch.Tensor, hidden: torch.Tensor, sample: int = 1000) -> dict[str, float]:
    """Filtered MRR and hits at 10 for the tails of a sample of the hidden triples."""
    hidden = hidden[hidden[:, 1] < model.num_relations]
    if not len(hidden):
        return {}
    result = RankBasedEvaluator().evaluate(
        model,
        hidden[:sample],
        batch_size=32,
        additional_filter_triples=[known, hidden],
        targets=("tail",),
        use_tqdm=False,
    )
    return {
        name: float(result.get_metric(f"tail.realistic.{metric}"))
        for name, metric in (("mrr", "mrr"), ("hits_at_10", "hits@10"))
    }
