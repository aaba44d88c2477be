"""Times the two U-Nets in Ridgeline and in ONNX Runtime, turn about, on two threads each."""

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


class Network:
    """An ONNX graph under construction, with random weights."""

    def __init__(self, **inputs: tuple[int, int]) -> None:
        """Each input has its channels and its side."""
        self.inputs = inputs
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.shapes = dict(inputs)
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
        """Pads with zeros, which ONNX Runtime does for free, even where Ridgeline repeats the edge."""
        inputs, size = self.shapes[source]
        weights = np.random.default_rng(0).normal(0, inputs**-0.5 / side, (outputs, inputs, side, side))
        shape = (outputs, size // stride)
        self.learned_flop += 2 * weights.size * shape[1] ** 2
        operands = [source, self.constant(weights), self.constant(np.zeros(outputs))]
        result = self.node("Conv", operands, shape, strides=[stride] * 2, pads=[(side - 1) // 2] * 4)
        return self.node("LeakyRelu", [result], shape, alpha=0.2) if leaky else result

    def add(self, first: str, second: str) -> str:
        return self.node("Add", [first, second], self.shapes[second])

    def blocks(self, source: str, count: int) -> str:
        channels = self.shapes[source][0]
        for _ in range(count):
            source = self.add(self.conv(self.conv(source, channels), channels, leaky=False), source)
        return source

    def enlarge_onto(self, coarse: str, fine: str) -> str:
        operands = [coarse, "", self.constant([1, 1, 2, 2])]
        return self.add(self.node("Resize", operands, self.shapes[fine], mode="linear"), fine)

    def unfold(self, source: str) -> str:
        return self.node("DepthToSpace", [source], (1, 2 * self.shapes[source][1]), blocksize=2)

    def model(self) -> ModelProto:
        """The graph so far, whose output is its last node."""
        last = self.nodes[-1].output[0]
        inputs, outputs = (
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, channels, size, size])
                for name, (channels, size) in shapes.items()
            ]
            for shapes in (self.inputs, {last: self.shapes[last]})
        )
        graph = helper.make_graph(self.nodes, "u_net", inputs, outputs, self.constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)


def generator() -> Network:
    """The layers of `crates/nets/src/unet.rs`."""
    net = Network(fine=(12, 256), context=(12, 64))
    half = net.conv("fine", 48, 4, 2)
    quarter = net.blocks(net.add(net.conv(half, 64, 4, 2), net.conv("context", 64, 1, leaky=False)), 1)
    eighth = net.blocks(net.conv(quarter, 96, 4, 2), 1)
    up = net.blocks(net.conv(eighth, 128, 4, 2), 2)
    for skip, blocks in [(eighth, 3), (quarter, 3), (half, 1)]:
        up = net.blocks(net.enlarge_onto(net.conv(up, net.shapes[skip][0]), skip), blocks)
    up = net.conv(net.conv(up, 32), 4, leaky=False)
    flop = net.learned_flop
    net.conv(net.unfold(up), 1, 13, leaky=False)
    net.learned_flop = flop
    return net


def detail() -> Network:
    """The layers of `crates/nets/src/detail.rs`."""
    net = Network(cues=(16, 256))
    skip = net.conv("cues", 32)
    joined = net.enlarge_onto(net.conv(net.conv(net.conv(skip, 48, 4, 2), 48), 32), skip)
    net.unfold(net.conv(net.conv(net.conv(joined, 32), 16), 4, leaky=False))
    return net


def onnx_runtime_ms(net: Network) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(net.model().SerializeToString(), options, ["CPUExecutionProvider"])
    random = np.random.default_rng(0)
    feed = {
        name: random.random((1, count, size, size), np.float32) for name, (count, size) in net.inputs.items()
    }
    times_ms = []
    for _ in range(RUNS):
        start = time.perf_counter()
        session.run(None, feed)
        times_ms.append(1000 * (time.perf_counter() - start))
    return statistics.median(times_ms)


def ridgeline_ms(program: str, name: str, net: Network) -> tuple[float, float]:
    """That of the network alone, and of a whole preview."""
    environment = {**os.environ, "RAYON_NUM_THREADS": str(THREADS)}
    report = json.loads(subprocess.check_output([program, "bench", "--json"], env=environment))
    if not math.isclose(report[f"{name}_gflop"], net.learned_flop / 1e9, rel_tol=1e-6):
        raise SystemExit(f"the {name} has changed: bring its layers here up to date")
    return float(report[f"{name}_ms"]), float(report["preview_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the ridgeline executable")
    program = parser.parse_args().program
    print(f"Ridgeline against ONNX Runtime {onnxruntime.__version__}")
    for name, net in {"network": generator(), "detail": detail()}.items():
        rounds = [(*ridgeline_ms(program, name, net), onnx_runtime_ms(net)) for _ in range(ROUNDS)]
        ours, preview, theirs = (statistics.median(times_ms) for times_ms in zip(*rounds, strict=True))
        print(f"{name}: {ours:.2f} against {theirs:.2f} ms, a ratio of {ours / theirs:.2f}")
        if name == "network":
            print(f"preview: {preview:.2f} ms, a ratio of {preview / theirs:.2f}")


if __name__ == "__main__":
    main()
