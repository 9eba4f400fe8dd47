# True if `explain --json` lists just the entries of $plan that are not plain no-ops, each with a cause and a root.
def is_plain_no_op:
  (.change.actions | . == ["no-op"] or . == []) and .previous_address == null and .change.importing == null;

([.changes[] | select(.causes != [] and .roots != []) | [.address, .deposed]] | sort)
  == ([$plan[0].resource_changes[]? | select(is_plain_no_op | not) | [.address, .deposed]] | sort)
