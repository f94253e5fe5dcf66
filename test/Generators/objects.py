"""Programs of classes, references, temporaries and pointers into every address space.

Constructors, destructors and side effects all write to one log, so its sum shows their order. Two
effects meet only where C++17 orders them, and no copy is one that a compiler may elide.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from cases import Case, braced

GLOBALS = [
    "__constant__ unsigned table[4] = {3, 1, 4, 1};",
    "__constant__ Cell fixedCell = {1, {5, 9}};",
    "__device__ unsigned counter = 2;",
    "__device__ Cell deviceCell = {6, {5, 3}};",
]
KERNEL_START = [
    "__shared__ unsigned tile[4];",
    "__shared__ Cell sharedCell;",
    "unsigned own[4] = {7, 8};",
    "Cell ownCell = fixedCell, &globalCell = *(Cell *)(memory + 8);",
    "sharedCell = deviceCell;",
    "for (unsigned i = 0; i < 4; ++i) tile[i] = table[i];",
    "Log log = {0};",
]
KERNEL_END = [
    "for (unsigned i = 0; i < 4; ++i) log(tile[i]), log(own[i]), log(memory[i + 1]);",
    "log(ownCell.total()), log(sharedCell.total()), log(globalCell.total());",
    "log(deviceCell.total()), log(counter);",
    "memory[0] = log.sum;",
]


@dataclass
class Scope:
    """What a statement can name."""

    words: list[str]
    arrays: list[str]
    cells: list[str]
    leave: str = ""
    in_loop: bool = False
    pointers: list[str] = field(default_factory=list)
    objects: list[tuple[str, int]] = field(default_factory=list)

    def nested(self, in_loop: bool = False) -> "Scope":
        lists = list(self.words), list(self.arrays), list(self.cells)
        looping = self.in_loop or in_loop
        return Scope(*lists, self.leave, looping, list(self.pointers), list(self.objects))


class Generator:
    def __init__(self, seed: int, size: int) -> None:
        self.random = random.Random(seed)
        self.size = size
        self.names = 0
        self.classes = 0
        self.functions = 0
        self.scope = Scope([], [], [])

    def one_of(self, *choices: Callable[[], str]) -> str:
        return self.random.choice(choices)()

    def operator(self, choices: str) -> str:
        return self.random.choice(choices.split())

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def literal(self) -> str:
        return f"{self.random.randint(1, 99)}u"

    def any_class(self) -> str:
        return f"Class{self.random.randrange(self.classes)}"

    def test(self, depth: int) -> str:
        return f"({self.value(depth)} % 3 != 0)"

    def cell(self, depth: int) -> str:
        """An lvalue of type Cell."""
        if depth <= 0 or self.random.random() < 0.5:
            return self.random.choice(self.scope.cells)
        return self.one_of(
            lambda: f"({self.test(depth - 1)} ? {self.cell(depth - 1)} : {self.cell(depth - 1)})",
            lambda: f"pick({self.test(depth - 1)}, {self.cell(0)}, {self.cell(0)})",
            lambda: f"{self.cell(depth - 1)}.add({self.value(depth - 1)})",
        )

    def word(self, depth: int) -> str:
        """An lvalue of type unsigned, which outlives the statement."""
        if depth <= 0:
            return self.random.choice(self.scope.words)
        inner = depth - 1
        return self.one_of(
            lambda: self.word(0),
            lambda: f"{self.random.choice(self.scope.arrays)}[{self.value(inner)} % 4]",
            lambda: f"{self.cell(inner)}.at({self.value(inner)})",
            lambda: f"({self.test(inner)} ? {self.word(inner)} : {self.word(inner)})",
            lambda: f"({self.word(inner)} {self.operator('= += ^=')} {self.value(inner)})",
            lambda: f"(++{self.word(inner)})",
            lambda: f"({self.value(inner)}, {self.word(inner)})",
            lambda: f"(*{self.random.choice(self.scope.pointers or self.scope.arrays)})",
            lambda: f"View{{&{self.word(inner)}, {self.word(inner)}}}[{self.literal()}]",
        )

    def temporary(self, depth: int, kind: str) -> str:
        """A prvalue of the class `kind`."""
        made = f"{kind}(log, {self.value(depth - 1)})"
        return self.one_of(
            lambda: made,
            lambda: f"{kind}::make(log, {self.value(depth - 1)})",
            lambda: f"({made} + {self.literal()})",
            lambda: f"({self.test(depth - 1)} ? {made} : {kind}(log, {self.literal()}))",
        )

    def instance(self, depth: int, kind: str) -> str:
        named = [name for name, index in self.scope.objects if f"Class{index}" == kind]
        if named and self.random.random() < 0.6:
            name = self.random.choice(named)
            return self.random.choice([name, name, f"static_cast<{kind} &&>({name})"])
        return self.temporary(depth, kind)

    def object_value(self, depth: int) -> str:
        kind = self.any_class()
        instance = self.instance(depth, kind)
        return self.one_of(
            lambda: f"{instance}.get()",
            lambda: f"{instance}.bump({self.value(depth - 1)}).get()",
            lambda: f"{kind}::byValue({instance})",
            lambda: f"{kind}::byReference({instance})",
        )

    def call(self, depth: int) -> str:
        """Only one argument has effects, since arguments come in no fixed order."""
        if not self.functions:
            return self.literal()
        depths = [depth - 1, 0]
        self.random.shuffle(depths)
        array = self.random.choice(self.scope.arrays)
        arguments = f"{self.word(depths[0])}, {array}, {self.cell(depths[1])}"
        return f"function{self.random.randrange(self.functions)}(log, {arguments})"

    def value(self, depth: int) -> str:
        """A prvalue of type unsigned."""
        if depth <= 0:
            return self.one_of(self.literal, lambda: f"(+{self.word(0)})")
        inner = depth - 1
        return self.one_of(
            lambda: f"log({self.value(inner)})",
            lambda: f"(+{self.word(depth)})",
            lambda: f"({self.word(inner)}++)",
            lambda: f"({self.value(inner)} {self.operator('+ - * ^')} {self.literal()})",
            lambda: f"({self.value(inner)} >> {self.value(inner)} % 4)",
            lambda: f"unsigned({self.test(inner)} {self.operator('&& ||')} {self.test(inner)})",
            lambda: f"({self.test(inner)} ? {self.value(inner)} : {self.value(inner)})",
            lambda: f"Cell{{1, {{{self.value(inner)}, {self.value(inner)}}}}}.total()",
            lambda: f"({self.test(inner)} ? fixedCell : {self.cell(inner)}).total()",
            lambda: f"read({self.test(inner)} ? table[{self.value(0)} % 4] : {self.word(inner)})",
            lambda: self.object_value(depth),
            lambda: self.object_value(depth),
            lambda: self.call(depth),
        )

    def declaration(self, depth: int) -> str:
        name, index = self.name("v"), self.random.randrange(self.classes)
        kind, scope = f"Class{index}", self.scope
        match self.random.randrange(8):
            case 0:
                text = f"unsigned {self.random.choice(['', '&'])}{name} = {self.word(depth)};"
                scope.words.append(name)
            case 1:
                text = f"unsigned *{name} = &{self.word(depth)};"
                scope.pointers.append(name)
            case 2:
                text = f"Cell {self.random.choice(['', '&'])}{name} = {self.cell(depth)};"
                scope.cells.append(name)
            case 3:
                text = f"{kind} &&{name} = {self.temporary(depth, kind)};"
                scope.objects.append((name, index))
            case 4:
                elements = f"{self.instance(depth, kind)}, {{log, {self.value(depth)}}}"
                text = f"{kind} {name}[2] = {{{elements}}};"
                scope.objects += [(f"{name}[0]", index), (f"{name}[1]", index)]
            case _:
                text = f"{kind} {name} = {self.instance(depth, kind)};"
                scope.objects.append((name, index))
        return text

    def repoint(self, depth: int) -> str:
        """A pointer may only take a target that is at least as old."""
        if not self.scope.pointers:
            return f"log({self.value(depth)});"
        pointer = self.random.choice(self.scope.pointers)
        target = f"{self.random.choice(self.scope.arrays)}[{self.value(depth)} % 4]"
        return self.random.choice([f"{pointer} = &{target};", f"point(&{pointer}, {target});"])

    def assign_object(self, depth: int) -> str:
        if not self.scope.objects:
            return f"{self.temporary(depth, self.any_class())};"
        name, index = self.random.choice(self.scope.objects)
        return f"{name} = {self.instance(depth, f'Class{index}')};"

    def closure(self, depth: int) -> str:
        body = f"(unsigned x) mutable {{ return x + ++kept + {self.value(depth)}; }}"
        return f"log(twice([&, kept = {self.value(depth)}]{body}, {self.literal()}));"

    def simple(self, depth: int) -> str:
        return self.one_of(
            lambda: self.declaration(depth),
            lambda: self.declaration(depth),
            lambda: self.declaration(depth),
            lambda: f"log({self.value(depth)});",
            lambda: f"{self.word(depth)} += {self.value(depth)};",
            lambda: f"{self.cell(0)} = {self.cell(depth)};",
            lambda: f"{self.cell(depth)} = fixedCell;",
            lambda: f"exchange({self.word(depth)}, {self.word(0)});",
            lambda: self.repoint(depth),
            lambda: self.assign_object(depth),
            lambda: self.closure(depth - 1),
        )

    def statement(self, nesting: int) -> list[str]:
        depth = min(self.size, 2)
        jumps = ["break;", "continue;"] if self.scope.in_loop else []
        jumps += [self.scope.leave] if self.scope.leave else []
        roll = self.random.random()
        if roll < 0.1 and jumps:
            return [f"if (!{self.test(depth)}) {self.random.choice(jumps)}"]
        if roll < 0.7 or nesting == 0:
            return [self.simple(depth)]
        if roll < 0.85:
            head = f"if ({self.test(depth)})"
            then = braced(head, self.block(nesting - 1))
            return then[:-1] + braced("} else", self.block(nesting - 1))
        i = self.name("i")
        head = f"for (unsigned {i} = 0; {i} < 3 && {self.test(1)}; ++{i}, {self.value(1)})"
        return braced(head, self.block(nesting - 1, in_loop=True))

    def statements(self, nesting: int, count: int) -> list[str]:
        return [line for _ in range(count) for line in self.statement(nesting)]

    def block(self, nesting: int, in_loop: bool = False) -> list[str]:
        outer, self.scope = self.scope, self.scope.nested(in_loop)
        lines = self.statements(nesting, self.random.randint(1, 3))
        self.scope = outer
        return lines

    def special_members(self, kind: str, parts: list[str]) -> list[str]:
        """Each is written out, or left to the compiler, which then calls those of `parts`."""

        def constructor(parameter: str, source: str) -> str:
            starts = [f"{part}({source}{'.member' * (part == 'member')})" for part in parts]
            starts += ["trace(other.trace)", f"value(other.value + {self.literal()})"]
            return f"{kind}({parameter}) : {', '.join(starts)} {{ (*trace)(value); }}"

        members = []
        if self.random.random() < 0.7:
            members.append(f"~{kind}() {{ (*trace)(value ^ {self.literal()}); }}")
        if self.random.random() < 0.6:
            members.append(constructor(f"const {kind} &other", "other"))
            assign = "{ value = (*trace)(other.value + 1); return *this; }"
            members.append(f"{kind} &operator=(const {kind} &other) {assign}")
            if self.random.random() < 0.5:
                members.append(constructor(f"{kind} &&other", f"static_cast<{kind} &&>(other)"))
        return members

    def class_definition(self) -> list[str]:
        kind = f"Class{self.classes}"
        base, member = (
            self.any_class() if self.classes and self.random.random() < 0.5 else "" for _ in "12"
        )
        parts = [base] * bool(base) + ["member"] * bool(member)
        starts = [f"{part}(log, seed + {self.literal()})" for part in parts]
        starts += ["trace(&log)", "value(log(seed))"]
        total = "value" + f" + {base}::get() * 3" * bool(base) + " + member.get()" * bool(member)
        virtual = "virtual " if self.random.random() < 0.2 else ""
        through_base = f"{base}::byReference(object)" if base else "object.get()"
        members = [
            f"{kind}(Log &log, unsigned seed) : {', '.join(starts)} {{}}",
            *self.special_members(kind, parts),
            f"{virtual}unsigned get() const {{ return {total}; }}",
            f"{kind} &bump(unsigned by) {{ value += (*trace)(by); return *this; }}",
            f"{kind} operator+(unsigned more) const {{ return {{*trace, value + more}}; }}",
            f"static {kind} make(Log &log, unsigned seed) {{ return {kind}(log, seed) + 1; }}",
            f"static unsigned byValue({kind} object) {{ return object.bump(1).get(); }}",
            f"static unsigned byReference(const {kind} &object) {{ return {through_base}; }}",
        ]
        fields = [f"{member} member;"] * bool(member) + ["Log *trace;", "unsigned value;"]
        self.classes += 1
        head = f"struct {kind}" + f" : {base}" * bool(base)
        return braced(head, fields + [f"__device__ {text}" for text in members], ";")

    def function(self) -> list[str]:
        self.scope = Scope(["word", "counter"], ["array"], ["cell", "deviceCell"])
        self.scope.leave = f"return {self.value(1)};"
        body = self.statements(1, self.size)
        body.append(f"return {self.value(2)};")
        parameters = "Log &log, unsigned &word, unsigned *array, Cell &cell"
        self.functions += 1
        return braced(f"__device__ unsigned function{self.functions - 1}({parameters})", body)

    def kernel(self) -> list[str]:
        words = ["counter", "own[1]", "tile[2]", "memory[3]"]
        cells = ["ownCell", "sharedCell", "globalCell", "deviceCell"]
        self.scope = Scope(words, ["own", "tile", "(memory + 1)"], cells)
        body = braced("", self.statements(self.size - 1, 2 * self.size))
        return braced("__global__ void run(unsigned *memory)", KERNEL_START + body + KERNEL_END)


def generate(seed: int, size: int) -> Case:
    generator = Generator(seed, size)
    lines = list(GLOBALS)
    for _ in range(size):
        lines += generator.class_definition()
    for _ in range(size - 1):
        lines += generator.function()
    lines += generator.kernel()
    return Case(seed, "\n".join([*lines, "unsigned result() { return runOneThread<run>(); }"]))
