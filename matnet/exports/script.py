"""A NumPy script that predicts from raw columns. Users' text enters it only through `repr`."""

from importlib import resources
from string import Template
from textwrap import indent

from matnet.data import CategoryInput, DerivedInput, NumberInput, Preparation
from matnet.data.preparation import Input
from matnet.expression import ROUNDING
from matnet.reading.frames import typed_labels
from matnet.runs.model import Model

_SUMS = "sums = np.array(matrix) @ values"
_EXACT_SUMS = f"""{_SUMS}
sums[abs(sums) < {ROUNDING} * (np.abs(matrix) @ abs(values))] = 0  # 0 on paper is 0."""


def numpy_script(model: Model) -> str:
    network, preparation = model.network, model.preparation
    functions = {each: each.name.replace("-", "_") for each in network.activations}
    layers = []
    for activation, matrix in zip(
        network.activations, network.matrices(model.weights), strict=True
    ):
        rows = "".join(f"    {row},\n" for row in matrix.tolist())
        layers.append(f"({functions[activation]}, [\n{rows}]),")
    template = (resources.files("matnet.exports") / "script.py.txt").read_text(encoding="utf-8")
    return Template(template).substitute(
        activations="\n\n".join(
            f"\ndef {function}(z):\n    return {activation.code}"
            for activation, function in functions.items()
        ),
        sums=_indented(_EXACT_SUMS if network.exact_zero else _SUMS, 2),
        inputs=_indented("\n".join(f"{_nodes(e, preparation)}," for e in preparation.inputs), 2),
        answer=_indented(_answer(preparation)),
        columns=list(preparation.columns),
        blanks=["", "NA", "nan", *(mark.strip() for mark in preparation.missing)],
        has_tick_boxes=preparation.has_tick_boxes,
        layers=_indented("\n".join(layers)),
    )


def _indented(code: str, levels: int = 1) -> str:
    return indent(code, "    " * levels)


def _nodes(each: Input, preparation: Preparation) -> str:
    if isinstance(each, CategoryInput):
        return f"*category(cell({each.name!r}), {list(each.categories)}, blank={list(each.fill)})"
    if isinstance(each, DerivedInput):
        numbers = {c.name: c for c in preparation.column_inputs if isinstance(c, NumberInput)}
        parts = [_value(numbers[name], preparation) for name in each.of]
        value = f"np.sin({parts[0]})" if each.operation == "sine" else " * ".join(parts)
    else:
        value = _value(each, preparation)
    if (each.centre, each.scale) == (0, 1):
        return value
    return f"({value} {'+' if each.centre < 0 else '-'} {abs(each.centre)}) / {each.scale}"


def _value(each: NumberInput, preparation: Preparation) -> str:
    arguments, style = f"cell({each.name!r}), blank={each.fill}", each.style
    if each.kind == "date":
        return f"days({arguments})"
    if missing := preparation.missing_codes(each):
        arguments += f", missing={missing}"
    if style.unit:
        arguments += f", unit={style.unit!r}"
    if style.decimal_mark != ".":
        arguments += f", decimal={style.decimal_mark!r}"
    return f"number({arguments})"


def _answer(preparation: Preparation) -> str:
    classes = typed_labels(preparation.classes or (), preparation.target_type).tolist()
    values = [
        f"float(outputs[{node}] * {each.scale} + {each.centre})"
        for node, each in enumerate(preparation.outputs)
    ]
    if classes:
        place = "outputs.argmax()" if len(values) > 1 else f"{values[0]} > 0.5"
        return f"classes = {classes}\nreturn classes[{place}]"
    if len(values) == 1:
        return f"return {values[0]}"
    pairs = zip(preparation.targets, values, strict=True)
    return "return {\n" + "".join(f"    {name!r}: {value},\n" for name, value in pairs) + "}"
