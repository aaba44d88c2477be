"""Times the generator's U-Net in Ridgeline and in ONNX Runtime, turn about, on two threads each."""

import argparse
import json
import math
import os
import statistics
import subprocess
import time

import numpy as np
import onnxruntime
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

THREADS = 2
ROUNDS = 5
RUNS = 100
INPUTS = {"fine": (9, 256), "context": (6, 64)}


class Network:
    """An ONNX graph under construction, with random weights."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.shapes = dict(INPUTS)
        self.learned_flop = 0

    def node(self, kind: str, inputs: list[str], shape: tuple[int, int], **attributes: object) -> str:
        name = f"node{len(self.nodes)}"
        node = helper.make_node(kind, inputs, [name])
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        self.nodes.append(node)
        self.shapes[name] = shape
        return name

    def constant(self, values: np.typing.ArrayLike) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, np.float32), name))
        return name

    def conv(self, source: str, outputs: int, side: int = 3, stride: int = 1, leaky: bool = True) -> str:
        """Pads with zeros, which ONNX Runtime does for free; Ridgeline repeats the edge."""
        inputs, size = self.shapes[source]
        weights = np.random.default_rng(0).normal(0, inputs**-0.5 / side, (outputs, inputs, side, side))
        shape = (outputs, size // stride)
        self.learned_flop += 2 * weights.size * shape[1] ** 2
        operands = [source, self.constant(weights), self.constant(np.zeros(outputs))]
        result = self.node("Conv", operands, shape, strides=[stride] * 2, pads=[(side - 1) // 2] * 4)
        return self.node("LeakyRelu", [result], shape, alpha=0.2) if leaky else result

    def add(self, first: str, second: str) -> str:
        return self.node("Add", [first, second], self.shapes[second])

    def enlarge_onto(self, coarse: str, fine: str) -> str:
        operands = [coarse, "", self.constant([1, 1, 2, 2])]
        return self.add(self.node("Resize", operands, self.shapes[fine], mode="linear"), fine)


def u_net() -> tuple[ModelProto, int]:
    """The layers of `crates/nets/src/unet.rs`, and the operations in the learned ones."""
    net = Network()
    half = net.conv("fine", 32, 4, 2)
    quarter = net.add(net.conv(half, 48, 4, 2), net.conv("context", 48, 1))
    eighth = net.conv(quarter, 64, 4, 2)
    up = net.enlarge_onto(net.conv(net.conv(eighth, 96, 4, 2), 64), eighth)
    up = net.enlarge_onto(net.conv(up, 48), quarter)
    up = net.enlarge_onto(net.conv(net.conv(up, 48), 32), half)
    up = net.conv(net.conv(net.conv(up, 32), 16), 4, leaky=False)
    flop = net.learned_flop
    heights = net.conv(net.node("DepthToSpace", [up], (1, 256), blocksize=2), 1, 5, leaky=False)

    inputs, outputs = (
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, channels, size, size])
            for name, (channels, size) in shapes.items()
        ]
        for shapes in (INPUTS, {heights: net.shapes[heights]})
    )
    graph = helper.make_graph(net.nodes, "u_net", inputs, outputs, net.constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9), flop


def onnx_runtime_ms(model: ModelProto) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    random = np.random.default_rng(0)
    feed = {name: random.random((1, count, size, size), np.float32) for name, (count, size) in INPUTS.items()}
    times_ms = []
    for _ in range(RUNS):
        start = time.perf_counter()
        session.run(None, feed)
        times_ms.append(1000 * (time.perf_counter() - start))
    return statistics.median(times_ms)


def ridgeline_ms(program: str, flop: int) -> float:
    environment = {**os.environ, "RAYON_NUM_THREADS": str(THREADS)}
    report = json.loads(subprocess.check_output([program, "bench", "--json"], env=environment))
    if not math.isclose(report["network_gflop"], flop / 1e9, rel_tol=1e-6):
        raise SystemExit("the U-Net has changed: bring u_net() up to date with it")
    return float(report["network_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the ridgeline executable")
    program = parser.parse_args().program
    model, flop = u_net()
    rounds = [(ridgeline_ms(program, flop), onnx_runtime_ms(model)) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(times_ms) for times_ms in zip(*rounds, strict=True))
    print(f"Ridgeline: {ours:.2f} ms")
    print(f"ONNX Runtime {onnxruntime.__version__}: {theirs:.2f} ms")
    print(f"ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
