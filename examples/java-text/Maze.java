import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/** Breadth-first search. It reads one maze, prints a path or -1, and exits. */
public class Maze {
    record Cell(int row, int column) {}

    static final int[][] MOVES = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[][] grid = new int[in.nextInt()][in.nextInt()];
        for (int[] row : grid) {
            for (int column = 0; column < row.length; column++) row[column] = in.nextInt();
        }
        Cell start = new Cell(in.nextInt(), in.nextInt());
        Cell goal = new Cell(in.nextInt(), in.nextInt());

        Map<Cell, Cell> towardsGoal = search(grid, goal);
        System.out.println("Reached " + towardsGoal.size() + " cells"); // has letters: only a log
        if (!towardsGoal.containsKey(start)) {
            System.out.println(-1);
            return;
        }
        for (Cell cell = start; cell != null; cell = towardsGoal.get(cell)) {
            System.out.println(cell.row() + " " + cell.column());
        }
    }

    /** Each cell that can be reached from the root, and the cell that it was reached from. */
    static Map<Cell, Cell> search(int[][] grid, Cell root) {
        Map<Cell, Cell> cameFrom = new HashMap<>();
        ArrayDeque<Cell> frontier = new ArrayDeque<>();
        cameFrom.put(root, null);
        frontier.add(root);
        while (!frontier.isEmpty()) {
            Cell cell = frontier.remove();
            for (int[] move : MOVES) {
                Cell next = new Cell(cell.row() + move[0], cell.column() + move[1]);
                if (isOpen(grid, next) && !cameFrom.containsKey(next)) {
                    cameFrom.put(next, cell);
                    frontier.add(next);
                }
            }
        }
        return cameFrom;
    }

    static boolean isOpen(int[][] grid, Cell cell) {
        int row = cell.row(), column = cell.column();
        return 0 <= row && row < grid.length && 0 <= column && column < grid[0].length
            && grid[row][column] == 0;
    }
}
