"""The simulator's sidebar: the four settings that people change, and the rest folded away."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from matnet.data import BUILTINS, load
from matnet.data.settings import Derived
from matnet.engine.activations import ACTIVATIONS, HIDDEN_ACTIVATIONS
from matnet.engine.losses import LOSSES
from matnet.engine.optimizers import OPTIMIZERS, SGD
from matnet.runs.setup import RATE_SETTINGS, STARTS, STOP_SETTINGS, Setup
from matnet.session.controls import Control, Dialog, Item, Sidebar, titles
from matnet.session.exercise_forms import simulator_form, weights_form
from matnet.session.session import Session

_MIXED = "mixed"
_SPLITS = {"grouped": "Grouped", "random": "Random", "last": "Last"}


def setting(
    session: Session,
    name: str,
    label: str,
    kind: Any,
    read: Callable[[Any], Any] = lambda value: value,
    **details: Any,
) -> Control:
    """The control of one of `Setup`'s fields. It always shows the run's own value."""
    live = name in RATE_SETTINGS + STOP_SETTINGS
    effect = "Applies from the moment on screen." if live else "Starts a new run."
    control = Control(
        name,
        label,
        kind,
        getattr(session.setup, name),
        lambda session, value: session.change(**{name: read(value)}),
        f"{Setup.model_fields[name].description} {effect}",
    )
    return replace(control, **details)


def _main(session: Session) -> list[Item]:
    setup, source, own = session.setup, session.run.source, session.own_data
    schema, of = session.run.dataset.schema, partial(setting, session)
    activation = setup.activation[0] if len(set(setup.activation)) == 1 else _MIXED
    activations = titles(HIDDEN_ACTIVATIONS) | ({_MIXED: "Mixed"} if activation == _MIXED else {})
    hidden = ",".join(map(str, setup.hidden)) or "none"
    items: list[Item] = [
        Control(
            "data",
            "Data",
            "list",
            next((kind for kind, each in own.items() if each is source), source.name),
            lambda session, name: session.return_to(own.get(name) or load(name)),
            "What the network learns. Starts a new run with settings that suit it.",
            {kind: each.name for kind, each in own.items()} | titles(BUILTINS),
        ),
        of("hidden", "Nodes per hidden layer", "text", value=hidden),
        of("activation", "Activation", "list", value=activation, options=activations),
        of("batch", "Patterns per update", "text", str.lower, value=str(setup.batch)),
        Control("upload", "Upload a CSV", "upload"),
    ]
    if not source.builtin and len(schema.targets) == 1:
        names = {name: name for name in schema.table.names}
        items.append(of("target", "Predict", "list", value=schema.targets[0], options=names))
    about = "Enter your own patterns and weights."
    return [*items, Dialog("Type an exercise", simulator_form, about)]


def _data_options(session: Session) -> list[Item]:
    setup, of = session.setup, partial(setting, session)
    items: list[Item] = [of("test_share", "Test share", "slider", step=0.05, most=0.9)]
    if setup.test_share:
        items.append(of("split", "Split", "list", options=_SPLITS))
    if setup.noise is not None:
        derived, options = list(setup.derived or ()), {name: name for name in get_args(Derived)}
        items.append(of("noise", "Noise", "slider", step=0.05))
        items.append(of("derived", "Derived inputs", "several", value=derived, options=options))
    shuffle = of("shuffle", "Shuffle each epoch", "checkbox")
    return [*items, shuffle, of("raw", "Raw numbers", "checkbox")]


def _layers(session: Session) -> list[Item]:
    names = [activation.name for activation in session.run.network.activations[:-1]]

    def set_one(index: int, session: Session, name: str) -> None:
        session.change(activation=[*names[:index], name, *names[index + 1 :]])

    about = "The function in this layer's nodes. Starts a new run."
    options = titles(HIDDEN_ACTIVATIONS)
    hidden = [
        Control(
            f"activation-{n}",
            f"Hidden layer {n + 1}",
            "list",
            name,
            partial(set_one, n),
            about,
            options,
        )
        for n, name in enumerate(names)
    ]
    options = titles(ACTIVATIONS)
    return [*hidden, setting(session, "output_activation", "Output layer", "list", options=options)]


def _optimiser(session: Session) -> list[Item]:
    of, is_plain = partial(setting, session), session.setup.optimizer == SGD.name
    return [
        of("loss", "Loss", "list", options=titles(LOSSES)),
        of("optimizer", "Optimiser", "list", options=titles(OPTIMIZERS)),
        *([of("momentum", "Momentum μ", "number", step=0.1)] if is_plain else []),
        of("l1", "L1 penalty λ₁", "number", step=0.001),
        of("l2", "L2 penalty λ₂", "number", step=0.001),
        of("biases", "Biases", "checkbox"),
        of("freeze_biases", "Freeze biases", "checkbox"),
        of("early_update", "Update early", "checkbox"),
    ]


def _start(session: Session) -> list[Item]:
    of, setup = partial(setting, session), session.setup
    start = "typed" if setup.weights else setup.init
    starts = STARTS | ({"typed": "Typed"} if setup.weights else {})
    return [
        of("init", "Start", "list", value=start, options=starts),
        *([of("init_range", "Range ±", "number", step=0.1)] if start == "uniform" else []),
        of("seed", "Seed", "number"),
        Dialog("Type or paste weights", weights_form),
    ]


def _stop(session: Session) -> list[Item]:
    return [
        setting(session, "epochs", "Epochs κ", "number", step=100),
        setting(session, "max_error", "Loss to reach ε", "number", step=0.01),
    ]


SIMULATOR: Sidebar = {
    "": _main,
    "Data options": _data_options,
    "Layer by layer": _layers,
    "Loss and optimiser": _optimiser,
    "Starting weights": _start,
    "When to stop": _stop,
}
