"""Who wins: `decide` for one position, `Decider` for several that share a budget."""

from solver.search.deciding.decider import Decider, decide

__all__ = ["Decider", "decide"]
