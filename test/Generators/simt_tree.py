"""The kernels that the convergence generator writes. All values are 32-bit unsigned."""

from dataclasses import dataclass, field


@dataclass
class Name:
    """A variable, or one of TID, LANE, WARP and blockIdx.x."""

    text: str


@dataclass
class Binary:
    operator: str
    left: "Expression"
    right: "Expression"


@dataclass
class Collective:
    """An operation among threads. Running the kernel fills in the two flags."""

    # False where CUDA would not define the result. The operation is then left out.
    enabled: bool = field(default=True, init=False)
    # Whole warps always run it, so its mask is a literal.
    whole_warps: bool = field(default=True, init=False)


@dataclass
class WarpVote(Collective):
    """`kind` is any, all or ballot."""

    kind: str
    operand: "Expression"


@dataclass
class BlockVote(Collective):
    """`kind` is count, and or or."""

    kind: str
    operand: "Expression"


Expression = int | Name | Binary | WarpVote | BlockVote


@dataclass
class Mix:
    """target = target * 31 + value"""

    target: str
    value: Expression


@dataclass
class Shuffle(Collective):
    """Mixes in another lane's value, if that lane takes part.

    `kind` is idx, up, down or xor; `memory` is an xor through shared memory and __syncwarp.
    With `split`, each segment of `width` lanes has a mask of its own.
    """

    kind: str
    target: str
    source: str
    amount: int
    width: int
    split: bool


@dataclass
class Exchange(Collective):
    """Mixes in the value of the thread `distance` further on, between two barriers."""

    target: str
    source: str
    distance: int


@dataclass
class If:
    condition: Expression
    then: list["Statement"]
    otherwise: list["Statement"]


@dataclass
class Loop:
    """`form` is for, while or do. It ends after `limit` turns, if `condition` has held so long."""

    form: str
    counter: str
    limit: int
    condition: Expression
    body: list["Statement"]


@dataclass
class Switch:
    """Case i is `cases[i]`, and the last is the default. Each falls through unless it jumps."""

    value: Expression
    cases: list[list["Statement"]]


@dataclass
class Jump:
    """`kind` is break, continue or return."""

    kind: str


@dataclass
class Call:
    """c = helper(argument, b), where the helper takes `b` by reference."""

    helper: int
    argument: Expression


Statement = Mix | Shuffle | Exchange | If | Loop | Switch | Jump | Call


@dataclass
class Kernel:
    blocks: int
    shape: tuple[int, int, int]
    n: int
    helpers: list[list[Statement]]
    body: list[Statement]

    @property
    def threads(self) -> int:
        return self.shape[0] * self.shape[1] * self.shape[2]
