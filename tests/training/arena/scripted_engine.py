"""A GTP engine for tests. Its arguments are its moves; "die" and "stall" do as they say."""

import sys
import time

moves = iter(sys.argv[2:])
print("Welcome to a banner that is no answer")
for line in sys.stdin:
    name = line.split()[0]
    answer = {
        "name": "Scripted",
        "list_commands": "genmove\nkgs-genmove_cleanup",
        "final_status_list": sys.argv[1].strip("-"),
    }.get(name, "")
    if "genmove" in name:
        answer = next(moves, "pass")
        if answer.startswith("cleanup:"):
            answer = answer[8:] if "cleanup" in name else "pass"
    if answer == "die":
        sys.exit("out of memory")
    if answer == "stall":
        time.sleep(60)
    print(f"= {answer}\n", flush=True)
