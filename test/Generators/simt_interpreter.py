"""The reference for the convergence generator: runs a block with a set of active threads."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import simt_tree as tree

Threads = frozenset[int]
Values = dict[int, int]

WORD = 2**32
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
    "^": operator.xor,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}


class Undefined(Exception):
    """CUDA does not define what this operation does here."""

    def __init__(self, operation: tree.Collective) -> None:
        self.operation = operation


@dataclass
class Frame:
    variables: dict[str, Values]
    # The threads that have jumped, by the kind of jump.
    jumped: dict[str, Threads] = field(default_factory=dict)


def source_lane(shuffle: tree.Shuffle, lane: int) -> int:
    first = lane - lane % shuffle.width
    source = {
        "idx": first + shuffle.amount,
        "up": lane - shuffle.amount,
        "down": lane + shuffle.amount,
    }.get(shuffle.kind, lane ^ shuffle.amount)
    return source if first <= source < first + shuffle.width else lane


class Block:
    def __init__(self, kernel: tree.Kernel, index: int) -> None:
        self.kernel = kernel
        self.everyone = frozenset(range(kernel.threads))
        self.fixed = {
            "TID": self.each(lambda thread: thread),
            "LANE": self.each(lambda thread: thread % 32),
            "WARP": self.each(lambda thread: thread // 32),
            "blockIdx.x": self.each(lambda _: index),
            "n": self.each(lambda _: kernel.n),
            "same": self.each(lambda _: kernel.n),
        }
        self.tile = self.each(lambda thread: thread)
        self.masks: list[list[int]] = [[] for _ in range(0, kernel.threads, 32)]
        # A barrier that a thread misses waits for it to exit, so it must never synchronise again.
        self.missed_barrier: Threads = frozenset()
        self.frame = self.new_frame(dict(self.fixed["TID"]), self.each(lambda _: index + 1))

    def each(self, value: Callable[[int], int]) -> Values:
        return {thread: value(thread) for thread in self.everyone}

    def new_frame(self, a: Values, b: Values) -> Frame:
        return Frame(self.fixed | {"a": a, "b": b, "c": self.each(lambda _: 0)})

    def run(self) -> list[int]:
        self.execute_all(self.kernel.body, self.everyone)
        return [self.summary(thread) for thread in sorted(self.everyone)]

    def summary(self, thread: int) -> int:
        a, b, c = (self.frame.variables[name][thread] for name in "abc")
        return (a + 3 * b + 5 * c) % WORD

    def mix(self, target: str, values: Values) -> None:
        variable = self.frame.variables[target]
        for thread, value in values.items():
            variable[thread] = (variable[thread] * 31 + value) % WORD

    def barrier(self, operation: tree.Collective, active: Threads) -> None:
        if active & self.missed_barrier:
            raise Undefined(operation)
        self.missed_barrier |= self.everyone - active

    def groups(self, operation: tree.Collective, active: Threads, width: int) -> list[list[int]]:
        """The threads that share a mask. The kernel is given these masks as its input."""
        if active & self.missed_barrier:
            raise Undefined(operation)
        groups: dict[int, list[int]] = {}
        for thread in sorted(active):
            groups.setdefault(thread // width, []).append(thread)
        for group in groups.values():
            if len(group) < 32:
                operation.whole_warps = False
            if not operation.whole_warps:
                self.masks[group[0] // 32].append(sum(1 << thread % 32 for thread in group))
        return list(groups.values())

    def evaluate(self, expression: tree.Expression, active: Threads) -> Values:
        if not active:
            return {}
        match expression:
            case int():
                return dict.fromkeys(active, expression)
            case tree.Name(text):
                return {thread: self.frame.variables[text][thread] for thread in active}
            case tree.Binary():
                return self.binary(expression, active)
        operand = self.evaluate(expression.operand, active)
        if not expression.enabled:
            return operand
        if isinstance(expression, tree.BlockVote):
            self.barrier(expression, active)
            if expression.kind == "and" and active != self.everyone:
                raise Undefined(expression)
            groups = [sorted(active)]
        else:
            groups = self.groups(expression, active, 32)
        results = {}
        for group in groups:
            results.update(dict.fromkeys(group, self.vote(expression.kind, group, operand)))
        return results

    @staticmethod
    def vote(kind: str, group: list[int], operand: Values) -> int:
        agree = [thread for thread in group if operand[thread]]
        if kind == "ballot":
            return sum(1 << thread % 32 for thread in agree)
        if kind == "count":
            return len(agree)
        return int(agree == group if kind in ("all", "and") else bool(agree))

    def binary(self, expression: tree.Binary, active: Threads) -> Values:
        left = self.evaluate(expression.left, active)
        if expression.operator in ("&&", "||"):
            goes_on = expression.operator == "&&"
            undecided = frozenset(thread for thread in active if bool(left[thread]) == goes_on)
            values = left | self.evaluate(expression.right, undecided)
            return {thread: int(value != 0) for thread, value in values.items()}
        right = self.evaluate(expression.right, active)
        apply = OPERATORS[expression.operator]
        return {thread: apply(left[thread], right[thread]) % WORD for thread in active}

    def where(self, condition: tree.Expression, active: Threads) -> Threads:
        return frozenset(t for t, value in self.evaluate(condition, active).items() if value)

    def execute_all(self, statements: list[tree.Statement], active: Threads) -> Threads:
        """Returns the threads that reach the end."""
        for statement in statements:
            if active:
                active = self.execute(statement, active)
        return active

    def execute(self, statement: tree.Statement, active: Threads) -> Threads:
        match statement:
            case tree.Mix(target, value):
                self.mix(target, self.evaluate(value, active))
            case tree.Shuffle() if statement.enabled:
                self.shuffle(statement, active)
            case tree.Exchange() if statement.enabled:
                self.exchange(statement, active)
            case tree.Call():
                self.call(statement, active)
            case tree.If(condition, then, otherwise):
                taken = self.where(condition, active)
                return self.execute_all(then, taken) | self.execute_all(otherwise, active - taken)
            case tree.Loop():
                return self.catching("break", partial(self.loop, statement, active))
            case tree.Switch():
                return self.catching("break", partial(self.switch, statement, active))
            case tree.Jump(kind):
                self.frame.jumped[kind] = self.frame.jumped.get(kind, frozenset()) | active
                return frozenset()
        return active

    def catching(self, kind: str, run: Callable[[], Threads]) -> Threads:
        """The threads that finish `run`, with those that leave it by a jump of this kind."""
        outer = self.frame.jumped.pop(kind, frozenset())
        finished = run() | self.frame.jumped.get(kind, frozenset())
        self.frame.jumped[kind] = outer
        return finished

    def loop(self, loop: tree.Loop, active: Threads) -> Threads:
        finished: Threads = frozenset()
        for turn in range(loop.limit):
            self.frame.variables[loop.counter] = dict.fromkeys(self.everyone, turn)
            if turn > 0 or loop.form != "do":
                staying = self.where(loop.condition, active)
                finished |= active - staying
                active = staying
            active = self.catching("continue", partial(self.execute_all, loop.body, active))
        return finished | active

    def switch(self, switch: tree.Switch, active: Threads) -> Threads:
        values = self.evaluate(switch.value, active)
        running: Threads = frozenset()
        for index, case in enumerate(switch.cases):
            entering = {t for t in active if min(values[t], len(switch.cases) - 1) == index}
            running = self.execute_all(case, running | entering)
        return running

    def call(self, call: tree.Call, active: Threads) -> None:
        caller = self.frame
        self.frame = self.new_frame(self.evaluate(call.argument, active), caller.variables["b"])
        self.execute_all(self.kernel.helpers[call.helper], active)
        caller.variables["c"].update({thread: self.summary(thread) for thread in active})
        self.frame = caller

    def shuffle(self, shuffle: tree.Shuffle, active: Threads) -> None:
        values = dict(self.frame.variables[shuffle.source])
        for group in self.groups(shuffle, active, shuffle.width if shuffle.split else 32):
            sources = {t: t - t % 32 + source_lane(shuffle, t % 32) for t in group}
            self.mix(shuffle.target, {t: values[s] for t, s in sources.items() if s in group})

    def exchange(self, exchange: tree.Exchange, active: Threads) -> None:
        self.barrier(exchange, active)
        self.tile.update({t: self.frame.variables[exchange.source][t] for t in active})
        count = self.kernel.threads
        self.mix(exchange.target, {t: self.tile[(t + exchange.distance) % count] for t in active})


def interpret(kernel: tree.Kernel) -> tuple[list[int], list[list[int]]]:
    """Returns each thread's result and each warp's masks, after disabling what is undefined."""

    def run() -> tuple[list[int], list[list[int]]]:
        blocks = [Block(kernel, index) for index in range(kernel.blocks)]
        results = [result for block in blocks for result in block.run()]
        return results, [masks for block in blocks for masks in block.masks]

    while True:
        try:
            run()
            # Only now is it known which operations read a mask.
            return run()
        except Undefined as undefined:
            undefined.operation.enabled = False
