"""The proof that a floor is sound. It sees finished sheets and nothing of how they were made."""

from roomwright.proof.soundness import prove
from roomwright.proof.verdict import Fault, Verdict

__all__ = ["Fault", "Verdict", "prove"]
