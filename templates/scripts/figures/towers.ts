import { button, count, element, fill, reveal } from "../dom";
import { Board } from "./board";
import { Hand } from "./hand";
import { type Puzzle, pegName, replay } from "./rules";
import { Stepper } from "./stepper";

/** Replaces the still pictures of a towers figure by the player. */
export function enhanceTowers(figure: HTMLElement): void {
  const data = JSON.parse(figure.dataset.board ?? "") as Omit<Puzzle, "moves"> & { moves: string };
  const moves = (data.moves.match(/../g) ?? []).map((pair) => ({ from: Number(pair[0]), to: Number(pair[1]) }));
  mountPlayer(figure, { ...data, moves });
}

function describe(puzzle: Puzzle): string[] {
  const position = replay(puzzle, []);
  return puzzle.moves.map(({ from, to }) => {
    const disc = position[from]?.pop() ?? 0;
    position[to]?.push(disc);
    return `disc ${disc}: ${pegName(from)} → ${pegName(to)}`;
  });
}

/** Fills a figure with a player of legal moves. `fault` is why they end where they do, if they end badly. */
export function mountPlayer(figure: HTMLElement, puzzle: Puzzle, fault = ""): Stepper {
  const board = new Board(replay(puzzle, []).length, puzzle.discs);
  const status = element("p", { role: "status", class: "caption" });
  const say = (message: string, kind = ""): void => {
    status.className = `caption ${kind}`;
    status.textContent = message;
  };
  const words = describe(puzzle);
  const items = words.map((move) => element("li", {}, move));
  const list = element("ol", { class: "moves", tabindex: "0", "aria-label": "Moves" }, ...items);
  list.addEventListener("click", (event) => {
    const move = items.indexOf(event.target as HTMLLIElement);
    if (move >= 0) stepper.go(move + 1);
  });

  const stepper: Stepper = new Stepper(items.length, "Move", (step, duration) => {
    board.show(replay(puzzle, puzzle.moves.slice(0, step)), duration);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = items[step - 1];
    current?.setAttribute("aria-current", "step");
    if (current) reveal(list, current);
    const where = step
      ? `Move ${step} of ${items.length}, ${words[step - 1]}.`
      : `${count(puzzle.discs, "disc")}, ${count(items.length, "move")}.`;
    status.setAttribute("aria-live", stepper.playing ? "off" : "polite");
    if (fault && step === items.length) say(`It stops here: ${fault}.`, "failed");
    else say(where);
    return where;
  });
  const hand = new Hand(puzzle, board, say);

  const choose = (byHand: boolean): void => {
    stepper.go(stepper.step);
    if (byHand) hand.restart();
    watch.setAttribute("aria-pressed", String(!byHand));
    turn.setAttribute("aria-pressed", String(byHand));
    hand.element.hidden = !byHand;
    stepper.element.hidden = byHand;
    list.hidden = byHand || !items.length;
    for (const peg of board.pegs) peg.disabled = !byHand;
    if (byHand) board.pegs[0]?.focus({ preventScroll: true });
  };
  const watch = button("Watch", "watch", () => choose(false));
  const turn = button("Your turn", "turn", () => choose(true));
  fill(figure, element("div", { class: "modes" }, watch, turn), board.element, status, stepper.element, hand.element, list);
  choose(false);
  return stepper;
}
