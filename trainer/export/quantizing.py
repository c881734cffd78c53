"""Stores an encoder's weights once, in 8 bits, under one graph for CPUs and one for GPUs."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from gradecli.models.encoder import FLOAT_GRAPH, INTEGER_GRAPH, WEIGHTS_FILE

# Without VNNI a processor adds 8-bit products in 16 bits, which overflows unless weights stay within 7.
_PRODUCT_LIMIT, _TABLE_LIMIT = 63, 127
_SMALLEST_QUANTIZED = 4096
_FUSED = "com.microsoft"


def write_quantized(model: onnx.ModelProto, folder: Path) -> None:
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    large = {n: a for n, a in arrays.items() if a.ndim == 2 and a.dtype == np.float32 and a.size >= _SMALLEST_QUANTIZED}
    integer_nodes: list[NodeProto] = []
    float_nodes: list[NodeProto] = []
    for node in _without_copies(model.graph.node, large):
        if node.op_type == "MatMul" and node.input[1] in large:
            name = f"{node.input[1]}/matrix"
            if name not in arrays:  # DeBERTa uses a matrix twice
                arrays[name], arrays[f"{name}/scale"] = _quantize(large[node.input[1]], 0, _PRODUCT_LIMIT)
                float_nodes += _widen(name, f"{name}/scale", f"{name}/wide")
            operands = [node.input[0], name, f"{name}/scale"]
            integer_nodes.append(helper.make_node("DynamicQuantizeMatMul", operands, node.output, domain=_FUSED))
            float_nodes.append(helper.make_node("MatMul", [node.input[0], f"{name}/wide"], node.output))
        elif node.op_type == "Gather" and node.input[0] in large:
            name = f"{node.output[0]}/table"
            arrays[name], scale = _quantize(large[node.input[0]], 1, _TABLE_LIMIT)
            arrays[f"{name}/scale"] = scale[:, None]
            rows = [
                helper.make_node("Gather", [part, node.input[1]], [f"{part}/rows"]) for part in (name, f"{name}/scale")
            ]
            rows += _widen(f"{name}/rows", f"{name}/scale/rows", node.output[0])
            integer_nodes += rows
            float_nodes += rows
        else:
            integer_nodes.append(node)
            float_nodes.append(node)
    used = {name for node in integer_nodes for name in node.input}
    tensors = _store({name: array for name, array in arrays.items() if name in used}, folder / WEIGHTS_FILE)
    opsets = [*(entry for entry in model.opset_import if entry.domain != _FUSED), helper.make_opsetid(_FUSED, 1)]
    for file, nodes in ((INTEGER_GRAPH, _with_biases_fused(integer_nodes, arrays)), (FLOAT_GRAPH, float_nodes)):
        graph = helper.make_graph(nodes, "encoder", model.graph.input, model.graph.output, tensors)
        (folder / file).write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())


def _without_copies(nodes: Iterable[NodeProto], matrices: Container[str]) -> Iterator[NodeProto]:
    """Tracing gives a matrix another name for each further use."""
    originals: dict[str, str] = {}
    for node in nodes:
        node.input[:] = [originals.get(name, name) for name in node.input]
        if node.op_type == "Identity" and node.input[0] in matrices:
            originals[node.output[0]] = node.input[0]
        else:
            yield node


def _quantize(matrix: NDArray[np.float32], axis: int, limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scale = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-12) / limit
    return np.rint(matrix / scale).astype(np.int8), scale.ravel().astype(np.float32)


def _with_biases_fused(nodes: list[NodeProto], arrays: dict[str, np.ndarray]) -> list[NodeProto]:
    """An 8-bit product can add its bias as it writes its result, which saves a pass over it."""
    products = {node.output[0]: node for node in nodes if node.op_type == "DynamicQuantizeMatMul"}
    readers = Counter(name for node in nodes for name in node.input)
    kept = []
    for node in nodes:
        product, bias = sorted(node.input, key=arrays.__contains__) if node.op_type == "Add" else ("", "")
        if product in products and readers[product] == 1 and bias in arrays and arrays[bias].ndim == 1:
            products[product].input.extend(["", bias])
            products[product].output[0] = node.output[0]
        else:
            kept.append(node)
    return kept


def _widen(values: str, scale: str, output: str) -> list[NodeProto]:
    return [
        helper.make_node("Cast", [values], [f"{values}/cast"], to=TensorProto.FLOAT),
        helper.make_node("Mul", [f"{values}/cast", scale], [output]),
    ]


def _store(arrays: dict[str, np.ndarray], path: Path) -> list[TensorProto]:
    tensors = []
    with path.open("wb") as file:
        for name, array in arrays.items():
            tensor = numpy_helper.from_array(array, name)
            if array.nbytes >= 1024:  # onnxruntime needs shapes and indices inside the graph
                file.write(bytes(-file.tell() % 64))
                onnx.external_data_helper.set_external_data(tensor, path.name, file.tell(), array.nbytes)
                file.write(tensor.raw_data)
                tensor.ClearField("raw_data")
            tensors.append(tensor)
    return tensors
