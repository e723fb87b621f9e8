// How far a learner has come. It is kept by the names of the course and the exercise, so a course can be reordered.
import type { Catalog, Exercise } from "./protocol";
import { recall, remember } from "./storage";

type Fact = "solved" | "hints" | "answer" | "tried" | "text";

export class Progress {
  constructor(readonly course: Catalog["course"]) {}

  key(exercise: Exercise, fact: Fact): string {
    return `course/${this.course.title}/${exercise.name}/${fact}`;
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
}
