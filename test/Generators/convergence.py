"""Kernels with random nests of branches, loops, jumps, calls, barriers and warp operations.

Only what CUDA defines is kept. The interpreter finds which threads reach each warp operation, and
the kernel reads those masks from memory, so one may stand under any control flow. A barrier stays
only if each thread reaches it, or exits without synchronising again.
"""

import random
from dataclasses import dataclass, replace

import simt_tree as tree
from cases import Case
from simt_interpreter import WORD, interpret
from simt_printer import print_kernel

SHAPES = [(32, 1, 1), (64, 1, 1), (96, 1, 1), (40, 1, 1), (16, 4, 1), (5, 7, 2), (8, 4, 2)]
JUMPS_IN_LOOP = ("break", "break", "continue", "continue", "return")


@dataclass(frozen=True)
class Scope:
    depth: int
    helpers: int
    jumps: tuple[str, ...] = ("return",)
    counters: tuple[str, ...] = ()
    divergent: bool = False

    def inside(self, divergent: bool) -> "Scope":
        return replace(self, depth=self.depth - 1, divergent=self.divergent or divergent)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.loops = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def variable(self) -> str:
        return self.random.choice("abc")

    def value(self, scope: Scope, divergent: bool) -> tree.Expression:
        # `same` is equal in all threads, but no analysis can know that.
        uniform = ["n", "same", "blockIdx.x", *scope.counters]
        names = ["a", "b", "c", "TID", "LANE", "WARP"] if divergent else uniform
        left = tree.Binary("*", tree.Name(self.random.choice(names)), self.random.randint(1, 9))
        right: tree.Expression = self.random.randint(1, 7)
        if self.chance(0.4):
            right = tree.Name(self.random.choice(uniform))
        return tree.Binary(self.random.choice("+-^"), left, right)

    def test(self, scope: Scope, divergent: bool) -> tree.Expression:
        if divergent and self.chance(0.3):
            name = self.random.choice(["TID", "LANE"])
            return tree.Binary("<", tree.Name(name), self.random.choice([1, 16, 20, 32, 37]))
        remainder = tree.Binary("%", self.value(scope, divergent), self.random.choice([2, 3, 5]))
        return tree.Binary(self.random.choice(["==", "!=", "!="]), remainder, 0)

    def vote(self, scope: Scope, whole_block: bool) -> tree.Expression:
        operand = self.test(scope, divergent=True)
        if whole_block:
            return tree.BlockVote(self.random.choice(["count", "and", "or"]), operand)
        return tree.WarpVote(self.random.choice(["any", "all", "ballot"]), operand)

    def condition(self, scope: Scope, divergent: bool) -> tree.Expression:
        """It has one vote at most, since two would read their masks in no fixed order."""
        test = self.test(scope, divergent)
        if self.chance(0.8):
            return test
        vote = self.vote(scope, whole_block=not divergent and not scope.divergent)
        return tree.Binary(self.random.choice(["&&", "||"]), test, vote)

    def shuffle(self) -> tree.Shuffle:
        kind = self.random.choice(["idx", "up", "down", "xor", "memory"])
        width = self.random.choice([32, 32, 16, 8, 4])
        amount = self.random.randrange(1, width)
        return tree.Shuffle(kind, self.variable(), self.variable(), amount, width, self.chance(0.3))

    def simple(self, scope: Scope) -> tree.Statement:
        if self.chance(0.15 if scope.divergent else 0.4):
            return tree.Exchange(self.variable(), self.variable(), self.random.randint(1, 40))
        if self.chance(0.35):
            return self.shuffle()
        if scope.helpers and self.chance(0.3):
            return tree.Call(self.random.randrange(scope.helpers), self.value(scope, True))
        if self.chance(0.2):
            return tree.Mix(self.variable(), self.vote(scope, whole_block=self.chance(0.4)))
        return tree.Mix(self.variable(), self.value(scope, divergent=True))

    def loop(self, scope: Scope, divergent: bool) -> tree.Loop:
        self.loops += 1
        counter = f"i{self.loops}"
        scope = replace(scope, counters=(*scope.counters, counter))
        condition = self.condition(scope, divergent) if self.chance(0.6) else 1
        inner = replace(scope.inside(divergent and condition != 1), jumps=JUMPS_IN_LOOP)
        form = self.random.choice(["for", "for", "while", "do"])
        return tree.Loop(form, counter, self.random.randint(2, 4), condition, self.block(inner))

    def switch(self, scope: Scope, divergent: bool) -> tree.Switch:
        inner = replace(scope.inside(divergent), jumps=(*scope.jumps, "break"))
        cases = [self.block(inner, most=1) for _ in range(self.random.randint(2, 3))]
        for case in cases:
            if self.chance(0.7):
                case.append(tree.Jump("break"))
        return tree.Switch(tree.Binary("%", self.value(scope, divergent), len(cases) + 1), cases)

    def statement(self, scope: Scope) -> tree.Statement:
        divergent = self.chance(0.5)
        if self.chance(0.12):
            jump = tree.Jump(self.random.choice(scope.jumps))
            rarely = tree.Binary("&&", self.test(scope, divergent), self.test(scope, divergent))
            return tree.If(rarely, [jump], [])
        if scope.depth == 0 or self.chance(0.45):
            return self.simple(scope)
        if self.chance(0.4):
            return self.loop(scope, divergent)
        if self.chance(0.2):
            return self.switch(scope, divergent)
        inner = scope.inside(divergent)
        otherwise = self.block(inner) if self.chance(0.4) else []
        return tree.If(self.condition(scope, divergent), self.block(inner), otherwise)

    def block(self, scope: Scope, least: int = 1, most: int = 3) -> list[tree.Statement]:
        return [self.statement(scope) for _ in range(self.random.randint(least, most))]

    def kernel(self, size: int) -> tree.Kernel:
        count = self.random.randrange(size)
        helpers = [self.block(Scope(depth=size // 2, helpers=index)) for index in range(count)]
        body = self.block(Scope(depth=size, helpers=count), least=size, most=size + 1)
        return tree.Kernel(2, self.random.choice(SHAPES), self.random.randint(1, 99), helpers, body)


def generate(seed: int, size: int) -> Case:
    kernel = Generator(seed).kernel(size)
    results, masks = interpret(kernel)
    expected = 0
    for result in results:
        expected = (expected * 1000003 + result) % WORD
    return Case(seed, f"// Expected: {expected}\n{print_kernel(kernel, masks)}", expected)
