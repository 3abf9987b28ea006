"""Stage 1: TransE vectors for every node, with PyKEEN."""

import gc

import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import TransE
from pykeen.regularizers import LpRegularizer
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

from models.training import config
from models.training.recipe import TransESettings
from models.training.runtime import device, show_bars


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
    gc.freeze()  # PyKEEN collects garbage after every epoch, which would walk every object in the process
    try:
        losses = loop.train(
            triples_factory=factory,
            num_epochs=settings.epochs,
            batch_size=min(settings.batch_size, 1 + len(triples) // config.MIN_BATCHES),
            use_tqdm=show_bars(),
            use_tqdm_batch=False,
            tqdm_kwargs={"leave": False},
            pin_memory=False,
        )
    finally:
        gc.unfreeze()
    return model, [float(loss) for loss in losses or ()]


def node_vectors(model: TransE) -> torch.Tensor:
    vectors: torch.Tensor = model.entity_representations[0](indices=None).detach()
    return vectors


def split(triples: torch.Tensor, seed: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The paper's 85/15 split."""
    order = torch.randperm(len(triples), generator=torch.Generator().manual_seed(seed))
    cut = round(config.KNOWN_SHARE * len(triples))
    return triples[order[:cut]], triples[order[cut:]]


def link_prediction(model: TransE, known: torch.Tensor, hidden: torch.Tensor) -> dict[str, float]:
    """Filtered MRR and hits at 10 for the tails of a sample of the hidden triples."""
    hidden = hidden[hidden[:, 1] < model.num_relations]
    if not len(hidden):
        return {}
    result = RankBasedEvaluator().evaluate(
        model,
        hidden[: config.PREDICTED_LINKS],
        batch_size=32,
        additional_filter_triples=[known, hidden],
        targets=("tail",),
        use_tqdm=False,
    )
    return {
        "mrr": float(result.get_metric("tail.realistic.mrr")),
        "hits_at_10": float(result.get_metric("tail.realistic.hits@10")),
    }
