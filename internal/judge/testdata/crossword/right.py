"""Fewest candidates first, with forward checking."""
import collections
import re
import sys


def find_slots(grid: list) -> list:
    slots = []
    for r, row in enumerate(grid):
        slots += [[(r, c) for c in range(*run.span())] for run in re.finditer(r"\.{2,}", row)]
    for c, column in enumerate(zip(*grid)):
        slots += [[(r, c) for r in range(*run.span())] for run in re.finditer(r"\.{2,}", "".join(column))]
    return slots


def solve(grid: list, words: list) -> dict:
    slots, left, letters = find_slots(grid), collections.Counter(words), {}
    through = collections.defaultdict(list)
    for s, slot in enumerate(slots):
        for i, cell in enumerate(slot):
            through[cell].append((s, i))

    def search(lists: dict) -> bool:
        if not lists:
            return True
        s = min(lists, key=lambda other: len(lists[other]))
        for word in lists[s]:
            left[word] -= 1
            rest = dict(lists)
            del rest[s]
            for cell, letter in zip(slots[s], word):
                letters[cell] = letter
                for other, i in through[cell]:
                    if other in rest:
                        rest[other] = [w for w in rest[other] if w[i] == letter]
            if left[word] == 0:
                for other, found in rest.items():
                    if len(slots[other]) == len(word) and word in found:
                        rest[other] = [w for w in found if w != word]
            if search(rest):
                return True
            left[word] += 1
        return False

    search({s: [w for w in left if len(w) == len(slot)] for s, slot in enumerate(slots)})
    return letters


sys.setrecursionlimit(5000)
text = iter(sys.stdin.read().split())
for first in text:
    cols, count = int(next(text)), int(next(text))
    rows = [next(text) for _ in range(int(first))]
    answer = solve(rows, [next(text) for _ in range(count)])
    for y in range(len(rows)):
        print("".join(answer.get((y, x), "#") for x in range(cols)))
    print()
