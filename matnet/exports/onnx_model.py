"""An ONNX model that takes the table's own columns, and prepares them as matnet does."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from matnet import limits
from matnet.data import CategoryInput, DerivedInput, NumberInput, Preparation, wording
from matnet.data.preparation import LEAST_SHARE, Input
from matnet.engine.activations import LEAK
from matnet.errors import UserError, optional
from matnet.exports.spellings import category_patterns
from matnet.expression import ROUNDING
from matnet.reading.frames import typed_labels
from matnet.runs.model import Model

with optional("onnx", "The ONNX export"):
    from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

_PREDICTION, _PROBABILITIES = "prediction", "probabilities"
# Fixed, since the library's newest versions are often ahead of the runtimes'.
_IR_VERSION, _OPSET = 9, 20


class _Graph:
    """Collects operations. A string is the name of a value, and anything else is a constant."""

    def __init__(self, columns: tuple[str, ...]) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        taken = set(columns)
        self._names = (name for number in count() if (name := f"_{number}") not in taken)

    def __call__(self, operation: str, *operands: Any, name: str = "", **attributes: Any) -> str:
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        name = name or next(self._names)
        self.nodes.append(helper.make_node(operation, inputs, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), next(self._names)))
        return str(self.constants[-1].name)


_ACTIVATIONS: dict[str, Callable[[_Graph, str], str]] = {
    "sigmoid": lambda op, z: op("Sigmoid", z),
    "tanh": lambda op, z: op("Tanh", z),
    "relu": lambda op, z: op("Relu", z),
    # LeakyRelu would round the leak to single precision.
    "leaky-relu": lambda op, z: op("Max", z, op("Mul", z, LEAK)),
    "identity": lambda op, z: z,
    "step": lambda op, z: op("Cast", op("GreaterOrEqual", z, 0.0), to=TensorProto.DOUBLE),
    "softmax": lambda op, z: op("Softmax", z, axis=1),
}


def check_onnx(model: Model) -> None:
    """Refuse, by name, the columns that the model could not take as the table has them."""
    inputs = model.preparation.column_inputs
    if dated := [each.name for each in inputs if each.kind == "date"]:
        raise UserError(
            f"ONNX has no dates, so it cannot take {wording.names(dated)}. Train with other "
            "inputs, or export the NumPy script, which reads dates."
        )
    outputs = (_PREDICTION, _PROBABILITIES) if model.preparation.classes else (_PREDICTION,)
    if clashing := [each.name for each in inputs if each.name in outputs]:
        raise UserError(
            f"The ONNX model has an output named {wording.quoted(clashing[0])}, so no input can "
            "have that name. Rename the column, and train again."
        )


def onnx_model(model: Model) -> bytes:
    check_onnx(model)
    preparation, network = model.preparation, model.network
    op = _Graph(preparation.columns)
    columns = {each.name: _column(op, each, preparation) for each in preparation.column_inputs}
    values = op("Concat", *(_nodes(op, each, columns) for each in preparation.inputs), axis=1)
    for matrix, f in zip(network.matrices(model.weights), network.activations, strict=True):
        sums = _sums(op, values, matrix)
        if network.exact_zero:
            rounding = op("Mul", _sums(op, op("Abs", values), np.abs(matrix)), ROUNDING)
            sums = op("Where", op("Less", op("Abs", sums), rounding), 0.0, sums)
        values = _ACTIVATIONS[f.name](op, sums)

    kinds = {"category": TensorProto.STRING, "number": TensorProto.DOUBLE}
    inputs = [_declared(each.name, kinds[each.kind], 1) for each in preparation.column_inputs]
    outputs = _answers(op, values, preparation)
    graph = helper.make_graph(op.nodes, "matnet", inputs, outputs, op.constants)
    opsets = [helper.make_opsetid("", _OPSET)]
    made = helper.make_model(
        graph, ir_version=_IR_VERSION, opset_imports=opsets, producer_name="matnet"
    )
    about = {"targets": preparation.targets, "classes": _labels(preparation).tolist() or None}
    helper.set_model_props(made, {name: json.dumps(value) for name, value in about.items()})
    return bytes(made.SerializeToString())


def _declared(name: str, kind: int, *shape: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, ["N", *shape])


def _column(op: _Graph, each: NumberInput | CategoryInput, preparation: Preparation) -> str:
    """Which categories a cell matches, or its number with the average for a missing one."""
    if isinstance(each, CategoryInput):
        patterns = category_patterns(each.categories)
        matches = (op("RegexFullMatch", each.name, pattern=pattern) for pattern in patterns)
        return op("Cast", op("Concat", *matches, axis=1), to=TensorProto.DOUBLE)
    # NaN fails every comparison.
    present = op("LessOrEqual", op("Abs", each.name), limits.NUMBER_SIZE)
    for code in preparation.missing_codes(each):
        present = op("And", present, op("Not", op("Equal", each.name, code)))
    return op("Where", present, each.name, each.fill)


def _nodes(op: _Graph, each: Input, columns: dict[str, str]) -> str:
    if isinstance(each, CategoryInput):
        # A cell that matches nothing gets the fill, and a match trades that for its own nodes.
        nodes, fill = each.encoded(np.arange(len(each.categories))), np.array(each.fill)
        return op("Gemm", columns[each.name], nodes - fill, fill)
    if isinstance(each, DerivedInput):
        value, *factors = (columns[name] for name in each.of)
        for factor in factors:
            value = op("Mul", value, factor)
        value = op("Sin", value) if each.operation == "sine" else value
    else:
        value = columns[each.name]
    return op("Div", op("Sub", value, each.centre), each.scale)


def _sums(op: _Graph, values: str, matrix: np.ndarray[Any, Any]) -> str:
    return op("Gemm", values, matrix[:, :-1], matrix[:, -1], transB=1)


def _answers(op: _Graph, outputs: str, preparation: Preparation) -> list[ValueInfoProto]:
    """What `Preparation.decode` and `Preparation.probabilities` compute."""
    centres, scales = preparation.output_scaling()
    name = "" if preparation.classes else _PREDICTION
    values = op("Add", op("Mul", outputs, scales), centres, name=name)
    if not preparation.classes:
        return [_declared(_PREDICTION, TensorProto.DOUBLE, len(centres))]
    if len(centres) == 1:
        values = outputs = op("Concat", op("Sub", 1.0, values), values, axis=1)
    labels = _labels(preparation)
    op("Gather", labels, op("ArgMax", outputs, axis=1, keepdims=0), name=_PREDICTION)
    shares = op("Max", values, LEAST_SHARE)
    op("Div", shares, op("ReduceSum", shares, np.array([1], np.int64)), name=_PROBABILITIES)
    return [
        _declared(_PREDICTION, helper.np_dtype_to_tensor_dtype(labels.dtype)),
        _declared(_PROBABILITIES, TensorProto.DOUBLE, len(labels)),
    ]


def _labels(preparation: Preparation) -> np.ndarray[Any, Any]:
    return np.asarray(typed_labels(preparation.classes or (), preparation.target_type))
