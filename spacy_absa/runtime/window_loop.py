"""Putting a graph for one window inside a loop over many."""

import onnx
from onnx import TensorProto
from onnx.helper import make_graph, make_node, make_tensor_sequence_value_info
from onnx.helper import make_tensor_value_info as tensor

from spacy_absa.runtime.onnx_runner import LENGTHS, ROWS


def over_windows(graph: bytes) -> bytes:
    """Its input becomes the rows of several windows, one after the other, and their lengths."""
    model = onnx.load_from_string(graph)
    (window,), (output,) = model.graph.input, model.graph.output
    body = make_graph(
        [
            make_node("SequenceAt", ["loop.windows", "loop.i"], [window.name]),
            *model.graph.node,
            make_node("SequenceInsert", ["loop.before", output.name], ["loop.after"]),
            make_node("Identity", ["loop.goes"], ["loop.goes_on"]),
        ],
        "window",
        [
            tensor("loop.i", TensorProto.INT64, []),
            tensor("loop.goes", TensorProto.BOOL, []),
            make_tensor_sequence_value_info("loop.before", TensorProto.FLOAT, None),
        ],
        [
            tensor("loop.goes_on", TensorProto.BOOL, []),
            make_tensor_sequence_value_info("loop.after", TensorProto.FLOAT, None),
        ],
        model.graph.initializer,
        value_info=[window, output, *model.graph.value_info],
    )
    nodes = [
        make_node("SplitToSequence", [ROWS, LENGTHS], ["loop.windows"], axis=1),
        make_node("SequenceLength", ["loop.windows"], ["loop.count"]),
        make_node("SequenceEmpty", [], ["loop.none"]),
        make_node("Loop", ["loop.count", "", "loop.none"], ["loop.all"], body=body),
        make_node("ConcatFromSequence", ["loop.all"], ["loop.outputs"], axis=1),
    ]
    inputs = [
        tensor(ROWS, TensorProto.INT64, [1, None, None]),
        tensor(LENGTHS, TensorProto.INT64, [None]),
    ]
    outputs = [tensor("loop.outputs", TensorProto.FLOAT, [1, None, None])]
    model.graph.CopyFrom(make_graph(nodes, "windows", inputs, outputs))
    return model.SerializeToString()


def window_constants(graph: bytes) -> list[onnx.TensorProto]:
    (loop,) = (node for node in onnx.load_from_string(graph).graph.node if node.op_type == "Loop")
    return list(loop.attribute[0].g.initializer)
