// Runs statecharts in SCION and in XState. Each line of its input is a JSON object with a notation,
// a text, events and the values of guards. Each line of its output has, for the start and for each
// event, the actions and then the active states; or is null if the run never ends.
"use strict";

const readline = require("readline");
const scion = require("@scion-scxml/scxml");
const xstate = require("xstate");

const MAX_ACTIONS = 400;

function prepareScxml(text) {
  return new Promise((resolve, reject) =>
    scion.documentStringToModel("chart.scxml", text, (error, model) =>
      error ? reject(error) : model.prepare((e, ready) => (e ? reject(e) : resolve(ready)))));
}

const isCompound = (state) => state.$type !== "parallel" && state.states?.length > 0;
const isDomain = (state, targets) =>
  state.$type !== "parallel" && targets.every((target) => state.descendants.includes(target));

// Each comment names a way in which SCION departs from the recommendation, and which is undone.
class Interpreter extends scion.core.Statechart {
  constructor(model, options) {
    super(model, options);
    this.active = new Set();
    this.on("onEntry", (id) => this.active.add(id));
    for (const state of this._model.descendants) {
      // It orders exits and entries by depth before document order.
      state.depth = 0;
      (state.onExit ??= []).push([() => this.active.delete(state.id)]);
      // It does not leave a parallel state to go from one region to another, and it finds
      // what a transition leaves from its first target alone.
      for (const transition of state.transitions ?? [])
        while (transition.scope && !isDomain(transition.scope, transition.targets))
          transition.scope = transition.scope.parent;
      // It queues done events only after all entries.
      if (state.$type === "final") (state.onEntry ??= []).push([() => this.complete(state.parent)]);
    }
  }

  complete(state) {
    const isComplete = (one) => (isCompound(one)
      ? one.states.some((child) => child.$type === "final" && this.active.has(child.id))
      : one.$type === "parallel"
        && one.states.every((child) => child.$type === "history" || isComplete(child)));

    for (const one of state.parent.$type === "parallel" ? [state, state.parent] : [state])
      if (isComplete(one)) this._internalEventQueue.push({ name: `done.state.${one.id}`, isKept: true });
  }

  _enterStates(event, transitions) {
    const entered = super._enterStates(event, transitions);
    const queue = this._internalEventQueue;

    queue.splice(0, Infinity, ...queue.filter((one) => one.isKept || !one.name.startsWith("done.")));
    return entered;
  }

  // Within a microstep, its In() knows only the states that have an active leaf.
  isIn(id) {
    return this.active.has(id);
  }

  // A deep history forgets final states.
  _exitStates(event, transitions) {
    const exited = super._exitStates(event, transitions);

    for (const history of exited.flatMap((state) => state.historyRef ?? []))
      if (history.isDeep)
        this._historyValue[history.id] = exited.filter(
          (state) => state.isAtomic && history.parent.descendants.includes(state));
    return exited;
  }

  // It runs effects in the order of the transitions' elements, not of their selection.
  _executeTransitions(event, transitions) {
    for (const transition of transitions.iter())
      super._executeTransitions(event, new this.opts.Set([transition]));
  }

  // It stops once all active states are final, even if they are not at the top.
  _exitInterpreter(event) {
    const [leaf] = this._configuration.iter();

    this._isInFinalState = leaf.parent.$type === "scxml";
    if (this._isInFinalState) {
      for (const action of leaf.onExit.flat()) action.call(this._scriptingContext, event);
    }
  }
}

async function runScxml({ text, events }) {
  const actions = [];
  const queue = [];
  let count = 0;
  const machine = new Interpreter(await prepareScxml(text), {
    console: { log: (label) => actions.push(label) },
    customSend: (event) => queue.push(event.name),
  });
  const settle = () => {
    while (queue.length > 0 && !machine._isInFinalState) machine.gen(queue.shift());
    return [actions.splice(0), machine.getConfiguration().sort()];
  };

  machine.on("onSmallStepBegin", () => {
    if (++count > MAX_ACTIONS) throw new RangeError();
  });
  machine.start();
  return [settle(), ...events.map((event) => (queue.push(event), settle()))];
}

// XState has functions for what its JSON spells as objects.
function revive(key, value) {
  switch (value?.type) {
    case "xstate.raise": return xstate.raise(value.event);
    case "stateIn": return xstate.stateIn(value.params.stateValue);
    case "not": return xstate.not(value.params.guards[0]);
    case "and": return xstate.and(value.params.guards);
    case "or": return xstate.or(value.params.guards);
    default: return value;
  }
}

function runXstate({ text, events, guards }) {
  const machine = xstate.createMachine(
    { ...JSON.parse(text, revive), options: { maxIterations: MAX_ACTIONS } },
    { guards: Object.fromEntries(Object.keys(guards).map((name) => [name, () => guards[name]])) });
  let snapshot;
  const describe = ([next, actions]) => {
    snapshot = next;
    if (next.status === "error") throw next.error;
    return [
      actions.map((action) => action.type).filter((type) => !type.startsWith("xstate.")),
      next._nodes.filter((node) => Object.keys(node.states).length === 0)
        .map((node) => node.path.join(".")).sort(),
    ];
  };

  return [
    describe(xstate.initialTransition(machine)),
    ...events.map((type) => describe(
      snapshot.status === "done" ? [snapshot, []] : xstate.transition(machine, snapshot, { type }))),
  ];
}

(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const chart = JSON.parse(line);
    let steps = null;

    try {
      steps = await (chart.notation === "scxml" ? runScxml : runXstate)(chart);
    } catch (error) {
      if (!(error instanceof RangeError || /Infinite loop/.test(error.message))) throw error;
    }
    console.log(JSON.stringify(steps));
  }
})();
