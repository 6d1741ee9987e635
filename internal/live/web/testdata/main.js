// Gives the tests of internal/web a student's work with no page around it.
import { carry } from "../carry.js";
import { writeHandIn } from "../handin.js";
import { Lesson } from "../lesson.js";

/** Returns a lesson with the work that was saved for an earlier export. */
function resume(cells, saved) {
  const { entries } = carry(saved, cells);
  const page = { cells, notebook: { cells, metadata: {} } };
  return new Lesson(page, { entries, student: "", get: (id) => entries[id] ?? {} });
}

/** Returns the sources of the cells that are handed in, with "|" between them. */
self.handIn = (cells, saved) => {
  const lesson = resume(cells, saved);
  const notebook = JSON.parse(writeHandIn(lesson.page, lesson.work, lesson.order()));
  return notebook.cells.map(({ source }) => source.join("")).join("|");
};

/** Returns how the first cell stands, if each cell uses all the others. */
self.standing = (cells, saved) => {
  const lesson = resume(cells, saved);
  lesson.uses = () => lesson.order();
  return lesson.standing(cells[0]);
};
