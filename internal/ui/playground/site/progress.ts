// How far a learner has come. It is kept by the names of the course and the exercise, so that a course can be
// reordered and retitled, and by the exercise's kind, so that an answer to one question does not count for another.
import type { Catalog, Exercise } from "./protocol";
import { recall, remember } from "./storage";

const facts = ["solved", "hints", "answer", "tried", "text"] as const;
type Fact = (typeof facts)[number];

export class Progress {
  constructor(
    readonly course: Catalog["course"],
    private readonly courseKey: string,
  ) {
    course.exercises.forEach((exercise) => this.migrate(exercise));
  }

  key({ name, kind }: Pick<Exercise, "name" | "kind">, fact: Fact): string {
    return `${this.courseKey}/${name}/${kind}/${fact}`;
  }

  get(exercise: Exercise, fact: Fact): string {
    return recall(this.key(exercise, fact)) ?? "";
  }

  set(exercise: Exercise, fact: Fact, value = "yes"): void {
    remember(this.key(exercise, fact), value);
  }

  isSolved(exercise: Exercise): boolean {
    return this.get(exercise, "solved") !== "";
  }

  get solved(): number {
    return this.course.exercises.filter((exercise) => this.isSolved(exercise)).length;
  }

  get firstUnsolved(): Exercise | undefined {
    return this.course.exercises.find((exercise) => !this.isSolved(exercise));
  }

  /** Copies what 0.1.0 kept under the course's title. The original stays, since another site may share that title. */
  private migrate({ name, kind }: Exercise): void {
    const old = (fact: Fact): string | undefined => recall(`course/${this.course.title}/${name}/${fact}`);
    const [wasRepaired, wasAnswered] = [old("text") !== undefined, old("answer") !== undefined];
    const oldKind = wasRepaired === wasAnswered ? kind : wasRepaired ? "repair" : "predict";
    for (const fact of facts) {
      const key = this.key({ name, kind: fact === "text" ? "repair" : oldKind }, fact);
      const value = old(fact);
      if (value !== undefined && recall(key) === undefined) remember(key, value);
    }
  }
}
