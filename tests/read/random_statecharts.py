"""Makes random statecharts, and writes each as SCXML or as XState's JSON."""

import json
import random
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

GUARDS = ("g0", "g1")
SENT = ("a", "b", "c", "a.x", "a.x.y")
RAISED = ("r", "s", "r.x")


def real(states):
    return [state for state in states if not state.is_history()]


@dataclass(eq=False)
class State:
    key: str
    kind: str  # "state", "parallel", "final", "shallow" or "deep"
    parent: "State | None"
    children: list["State"] = field(default_factory=list)
    initial: "Transition | None" = None  # of a history, its default
    entry: list[tuple] = field(default_factory=list)
    exit: list[tuple] = field(default_factory=list)
    transitions: list["Transition"] = field(default_factory=list)

    def is_history(self):
        return self.kind in ("shallow", "deep")

    def substates(self):
        return real(self.children)

    def descendants(self):
        return [state for child in self.children for state in (child, *child.descendants())]

    def path(self):
        return f"{self.parent.path()}.{self.key}".lstrip(".") if self.parent else ""


@dataclass
class Transition:
    targets: list[State]
    effect: list[tuple]
    event: "str | State | None" = None  # a state stands for its done event
    guard: "tuple | None" = None
    is_internal: bool = False


class Chart:
    """A statechart, with events to send to it and the value of each guard."""

    def __init__(self, seed, notation):
        self.random = random.Random(f"{notation} {seed}")
        self.is_scxml = notation == "scxml"
        self.asked = set()  # the guards that it has
        self.n_states = self.n_actions = 0
        is_parallel = not self.is_scxml and self.chance(0.2)
        self.root = State("m", "parallel" if is_parallel else "state", None)
        self.grow(self.root, 0)
        self.states = real(self.root.descendants())
        for state in self.root, *self.root.descendants():
            self.fill(state)
        self.events = [self.pick(SENT + SENT + RAISED + ("other",)) for _ in range(10)]
        self.guards = {name: self.chance(0.5) for name in GUARDS}
        self.text = self.scxml() if self.is_scxml else json.dumps(self.xstate(self.root), indent=1)

    # Only random() gives the same numbers in every release of Python.
    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, items):
        return items[int(self.random.random() * len(items))]

    def add(self, parent, kind):
        self.n_states += 1
        parent.children.append(State(f"s{self.n_states}", kind, parent))
        return parent.children[-1]

    def grow(self, state, depth):
        is_parallel = state.kind == "parallel"
        for _ in range(self.pick((2, 2, 3) if is_parallel else (1, 2, 2, 3))):
            odds = 1 if self.n_states == 0 else 0.8 if is_parallel else 0.45
            if depth < 3 and self.n_states < 14 and self.chance(odds):
                kind = "parallel" if self.chance(0.15 if is_parallel else 0.4) else "state"
                self.grow(self.add(state, kind), depth + 1)
            else:
                self.add(state, "state")
        if not is_parallel and self.chance(0.45 if depth else 0.15):
            self.add(state, "final")
        if depth and self.chance(0.35):
            self.add(state, self.pick(("shallow", "deep")))

    def guard(self, depth=0):
        if depth < 2 and self.chance(0.3):
            operator = self.pick(("not", "and", "or"))
            return (operator, *(self.guard(depth + 1) for _ in range(1 + (operator != "not"))))
        # SCXML's guard is its whole text, unless that tests a state.
        if self.chance(0.5) or (depth and self.is_scxml):
            return ("in", self.pick(self.states))
        name = self.pick(GUARDS)
        self.asked.add(name)
        return ("guard", name)

    def content(self, raises=0.05, depth=0):
        self.n_actions += 1
        content = [("action", f"f{self.n_actions}")]
        if self.chance(raises):
            kind = "send" if self.is_scxml and self.chance(0.3) else "raise"
            content.append((kind, self.pick(RAISED)))
        if self.is_scxml and depth == 0 and self.chance(0.08):
            conditions = [("in", self.pick(self.states)) for _ in range(self.pick((1, 1, 2)))]
            branches = [(test, self.content(raises, 1)) for test in (*conditions, None)]
            content.append(("if", branches))
        return content

    def targets(self, candidates):
        target = self.pick(candidates)
        if target.kind == "parallel" and self.chance(0.4):
            return [self.pick(real([region, *region.descendants()]))
                    for region in target.substates()[:2]]
        return [target]

    def may_target(self, source, target):
        """From inside its parent, most histories give states that cannot be active together."""
        if not target.is_history() or source not in (target.parent, *target.parent.descendants()):
            return True
        return not self.is_scxml and (target.kind, target.parent.kind) == ("shallow", "state")

    def transition(self, source):
        near = (source.parent or source).descendants()
        targets = self.targets(near if self.chance(0.7) else self.root.descendants())
        while not all(self.may_target(source, target) for target in targets):
            targets = self.targets(self.states)
        transition = Transition(targets, self.content(0.15), is_internal=self.chance(0.4))
        completing = [state for state in (source, *source.descendants())
                      if state.parent and any(one.kind == "final" for one in state.descendants())]
        if completing and self.chance(0.4):
            transition.event = self.pick(completing) if self.is_scxml else completing[0]
        elif self.chance(0.92):
            wildcards = ("*", "a.*", "r.*") + (("a b", "done") if self.is_scxml else ())
            transition.event = self.pick(wildcards if self.chance(0.1) else SENT[:4] * 2 + RAISED)
        elif self.chance(0.9):
            # Most eventless transitions go forwards, or few runs would end.
            later = self.states[self.states.index(source) + 1:] if source.parent else []
            later = [state for state in later if state not in source.descendants()]
            transition.targets = self.targets(later) if later else targets
            transition.event = None if later else "c"
        if transition.event and self.chance(0.12):
            transition.targets = []
        if self.chance(0.25 if transition.event else 0.6):
            transition.guard = self.guard()
        return transition

    def fill(self, state):
        if state.is_history():
            inside = state.parent.descendants() if state.kind == "deep" else state.parent.children
            if self.is_scxml or self.chance(0.5):
                state.initial = Transition([self.pick(real(inside))],
                                           self.content(0) if self.is_scxml else [])
            return
        if state.kind == "state" and state.children and (not self.is_scxml or self.chance(0.6)):
            inside = state.descendants() if self.is_scxml and self.chance(0.4) else state.children
            inside = [one for one in real(inside) if one.kind != "final"]
            state.initial = Transition(
                self.targets(inside) if self.is_scxml else [self.pick(inside)],
                self.content() if state.parent and self.chance(0.4) else [])
        if state.parent or not self.is_scxml:
            state.entry, state.exit = self.content(), self.content()
            if state.kind != "final":
                count = self.pick((0, 1, 2, 2, 3))
                state.transitions = [self.transition(state) for _ in range(count)]

    def scxml_guard(self, guard):
        kind, *operands = guard
        if kind in ("in", "guard"):
            return f"In('{operands[0].key}')" if kind == "in" else operands[0]
        texts = [self.scxml_guard(operand) for operand in operands]
        return {"not": "!{}", "and": "({} && {})", "or": "({} || {})"}[kind].format(*texts)

    def scxml_content(self, content):
        text = ""
        for kind, value in content:
            if kind != "if":
                opening = "log label" if kind == "action" else f"{kind} event"
                text += f'<{opening}="{value}"/>'
                continue
            for index, (test, branch) in enumerate(value):
                tag = "<else/>" if not test else "<elseif cond={}/>" if index else "<if cond={}>"
                text += tag.format(test and quoteattr(self.scxml_guard(test)))
                text += self.scxml_content(branch)
            text += "</if>"
        return text

    def scxml_transition(self, transition):
        event = transition.event
        attributes = {
            "event": f"done.state.{event.key}" if isinstance(event, State) else event,
            "cond": transition.guard and self.scxml_guard(transition.guard),
            "target": " ".join(target.key for target in transition.targets),
            "type": transition.is_internal and "internal",
        }
        text = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items() if value)
        return f"<transition{text}>{self.scxml_content(transition.effect)}</transition>"

    def scxml_lines(self, state):
        tag, attributes, lines = state.kind, f'id="{state.key}"', []
        if not state.parent:
            tag, attributes = "scxml", 'xmlns="http://www.w3.org/2005/07/scxml" version="1.0"'
            data = "".join(f'<data id="{name}" expr="{json.dumps(value)}"/>'
                           for name, value in self.guards.items())
            lines.append(f"<datamodel>{data}</datamodel>")
        if state.is_history():
            tag, attributes = "history", f'{attributes} type="{state.kind}"'
            lines.append(self.scxml_transition(state.initial))
        elif state.initial and state.initial.effect:
            lines.append(f"<initial>{self.scxml_transition(state.initial)}</initial>")
        elif state.initial:
            attributes += f' initial="{" ".join(one.key for one in state.initial.targets)}"'
        for name, content in ("onentry", state.entry), ("onexit", state.exit):
            lines += [f"<{name}>{self.scxml_content(content)}</{name}>"] if content else []
        lines += map(self.scxml_transition, state.transitions)
        lines += (line for child in state.children for line in self.scxml_lines(child))
        return [f"<{tag} {attributes}>", *(f"  {line}" for line in lines), f"</{tag}>"]

    def scxml(self):
        return "\n".join(self.scxml_lines(self.root)) + "\n"

    def xstate_guard(self, guard):
        kind, *operands = guard
        if kind == "in":
            return {"type": "stateIn", "params": {"stateValue": f"#m.{operands[0].path()}"}}
        if kind == "guard":
            return operands[0]
        return {"type": kind, "params": {"guards": list(map(self.xstate_guard, operands))}}

    def xstate_actions(self, content):
        return [value if kind == "action" else {"type": "xstate.raise", "event": {"type": value}}
                for kind, value in content]

    def xstate_target(self, source, target):
        for base, prefix in (source, "."), (source.parent, ""):
            if base and target in base.descendants() and self.chance(0.7):
                return prefix + target.path().removeprefix(base.path()).lstrip(".")
        return f"#m.{target.path()}"

    def xstate_transition(self, source, transition):
        members = {
            "target": [self.xstate_target(source, target) for target in transition.targets],
            "guard": transition.guard and self.xstate_guard(transition.guard),
            "actions": self.xstate_actions(transition.effect),
            "reenter": transition.is_internal,
        }
        return {name: value for name, value in members.items() if value}

    def xstate(self, state):
        node = {} if state.parent else {"id": "m"}
        if state.is_history():
            node = {"type": "history", "history": state.kind}
            if state.initial:
                path = state.initial.targets[0].path()
                node["target"] = path.removeprefix(state.parent.path()).lstrip(".")
            return node
        if state.kind != "state":
            node["type"] = state.kind
        if state.initial:
            key, actions = state.initial.targets[0].key, self.xstate_actions(state.initial.effect)
            node["initial"] = {"target": key, "actions": actions} if actions else key
        node["entry"], node["exit"] = map(self.xstate_actions, (state.entry, state.exit))
        for transition in state.transitions:
            event, holder = transition.event, node
            if event is state or event is None:
                event = "onDone" if event else "always"
            else:
                holder = node.setdefault("on", {})
                event = f"xstate.done.state.m.{event.path()}" if isinstance(event, State) else event
            holder.setdefault(event, []).append(self.xstate_transition(state, transition))
        if state.children:
            node["states"] = {child.key: self.xstate(child) for child in state.children}
        return node
