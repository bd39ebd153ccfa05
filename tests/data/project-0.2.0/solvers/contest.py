rows, columns = map(int, input().split())
cells = {(r, c): mark for r in range(rows) for c, mark in enumerate(input())}
queue = [cell for cell in cells if cells[cell] == "S"]
counts = {queue[0]: 1}
for r, c in queue:
    for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if cells.get(cell, "#") != "#" and cell not in counts:
            counts[cell] = counts[r, c] + 1
            queue.append(cell)
print(sum(count for cell, count in counts.items() if cells[cell] == "G"))
