from quizgen.questions import Count, Rng, Solved, question


def draw_values(rng: Rng) -> list[int]:
    return rng.sample(range(1, 50), rng.integer(6, 8))


@question(level=2, values=draw_values, diagnoses=["pivot-lands-in-middle"])
def lomuto_partition(values: list[int]) -> Solved:
    a, pivot, i, steps = list(values), values[-1], 0, []
    for j in range(len(a) - 1):
        seen = a[j]
        if seen <= pivot:
            a[i], a[j] = a[j], a[i]
            i += 1
        steps.append([j, seen, i, list(a)])
    a[i], a[-1] = a[-1], a[i]
    index = Count(i, mistakes={"pivot-lands-in-middle": len(a) // 2})
    return Solved(index, Count(a[-1]), pivot=pivot, steps=steps, final=a)


@lomuto_partition.witness
def sort_and_queue(values: list[int]) -> tuple[int, int]:
    """The larger values form a queue, and each swap sends its front to the back."""
    queue: list[int] = []
    for value in values[:-1]:
        queue = [*queue, value] if value > values[-1] else queue[1:] + queue[:1]
    return sorted(values).index(values[-1]), (queue or values[-1:])[0]
