"""What follows from a correction, so that the engineer decides each thing once."""

from reqloom.corrections.following import messages, scopes, suggestions, wiring
from reqloom.corrections.workbench import Workbench


def follow(bench: Workbench) -> None:
    """Each step sees what the correction, and the steps before it, have changed."""
    bench.implied -= {item.id for item in bench.decision.items}
    suggestions.accept_what_is_needed(bench)
    wiring.carry_flows_with_connectors(bench)
    messages.keep_in_step(bench)
    wiring.pool_flows(bench)
    wiring.rewire(bench)
    scopes.follow_the_tree(bench)
