"""Prints the convergence generator's kernels as CUDA, for Inputs/convergence.h."""

import simt_tree as tree
from cases import braced, indent

SUMMARY = "a + 3 * b + 5 * c"
CONTEXT = "unsigned n, unsigned same, const unsigned *&masks, unsigned *tile"


def mask(operation: tree.Collective) -> str:
    return "0xffffffff" if operation.whole_warps else "*masks++"


def expression(node: tree.Expression) -> str:
    match node:
        case int():
            return f"{node}u"
        case tree.Name(text):
            return text
        case tree.Binary(operator, left, right):
            return f"({expression(left)} {operator} {expression(right)})"
    operand = expression(node.operand)
    if not node.enabled:
        return operand
    if isinstance(node, tree.BlockVote):
        return f"__syncthreads_{node.kind}({operand})"
    return f"__{node.kind}_sync({mask(node)}, {operand})"


def mix(target: str, value: str) -> str:
    return f"{target} = {target} * 31 + {value};"


def shuffle(node: tree.Shuffle) -> list[str]:
    amount, width = node.amount, node.width
    lane = {
        "idx": f"LANE / {width} * {width} + {amount}",
        "up": f"LANE % {width} >= {amount} ? LANE - {amount} : LANE",
        "down": f"LANE % {width} + {amount} < {width} ? LANE + {amount} : LANE",
    }.get(node.kind, f"LANE ^ {amount}")
    guard = "" if node.whole_warps else f"if (mask >> ({lane}) & 1) "
    if node.kind == "memory":
        steps = [
            f"lanes[TID] = {node.source};",
            "__syncwarp(mask);",
            guard + mix(node.target, f"lanes[TID ^ {amount}]"),
            "__syncwarp(mask);",
        ]
    else:
        name = "__shfl_sync" if node.kind == "idx" else f"__shfl_{node.kind}_sync"
        steps = [
            f"unsigned got = {name}(mask, {node.source}, {amount}, {width});",
            guard + mix(node.target, "got"),
        ]
    return braced("", [f"unsigned mask = {mask(node)};", *steps])


def loop(node: tree.Loop, body: list[str]) -> list[str]:
    counter = node.counter
    test = f"{counter} < {node.limit} && {expression(node.condition)}"
    if node.form == "for":
        return braced(f"for (unsigned {counter} = 0; {test}; ++{counter})", body)
    if node.form == "while":
        return [f"unsigned {counter} = ~0u;", *braced(f"while (++{test})", body)]
    return [f"unsigned {counter} = 0;", *braced("do", body, f" while (++{test});")]


def statement(node: tree.Statement, leave: list[str]) -> list[str]:
    """`leave` is what a `return` becomes."""
    match node:
        case tree.Mix(target, value):
            return [mix(target, expression(value))]
        case tree.Shuffle() if node.enabled:
            return shuffle(node)
        case tree.Exchange() if node.enabled:
            read = mix(node.target, f"tile[(TID + {node.distance}) % THREADS]")
            return [f"tile[TID] = {node.source};", "__syncthreads();", read, "__syncthreads();"]
        case tree.Call(helper, argument):
            return [f"c = helper{helper}({expression(argument)}, b, n, same, masks, tile);"]
        case tree.If(condition, then, otherwise):
            lines = braced(f"if ({expression(condition)})", statements(then, leave))
            if otherwise:
                return lines[:-1] + braced("} else", statements(otherwise, leave))
            return lines
        case tree.Loop():
            return loop(node, statements(node.body, leave))
        case tree.Switch(value, cases):
            labels = [f"case {index}:" for index in range(len(cases) - 1)] + ["default:"]
            arms = [braced(label, statements(case, leave)) for label, case in zip(labels, cases)]
            return braced(f"switch ({expression(value)})", [line for arm in arms for line in arm])
        case tree.Jump(kind):
            return leave if kind == "return" else [f"{kind};"]
    return []


def statements(nodes: list[tree.Statement], leave: list[str]) -> list[str]:
    return [line for node in nodes for line in statement(node, leave)]


def print_kernel(kernel: tree.Kernel, masks: list[list[int]]) -> str:
    lines = [f"__shared__ unsigned lanes[{kernel.threads}];"]
    for index, helper in enumerate(kernel.helpers):
        leave = [f"return {SUMMARY};"]
        head = f"__device__ unsigned helper{index}(unsigned a, unsigned &b, {CONTEXT})"
        lines += braced(head, ["unsigned c = 0;", *statements(helper, leave), *leave])

    store = f"row[0] = {SUMMARY};"
    body = [
        f"__shared__ unsigned tile[{kernel.threads}];",
        "unsigned *row = memory + GID * stride;",
        "const unsigned *masks = row + 2;",
        "unsigned a = TID, b = blockIdx.x + 1, c = 0, same = row[1];",
        "tile[TID] = TID;",
        "__syncthreads();",
        *statements(kernel.body, [store, "return;"]),
        store,
    ]
    lines += braced("__global__ void run(unsigned *memory, unsigned stride, unsigned n)", body)

    rows = ["{" + ", ".join(map(hex, warp)) + "}," for warp in masks]
    launch = f"return runGrid(run, {kernel.blocks}, dim3{kernel.shape}, {kernel.n}, {{"
    return "\n".join(lines + braced("unsigned result()", [launch, *indent(rows), "});"]))
