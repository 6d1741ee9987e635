import java.util.Scanner;

// The class does not have the file's name, as is usual at judges.
class Main {
    static int[][] grid;
    static int last;

    static void cover(int top, int left, int side, int row, int col) {
        if (side == 1) return;
        int half = side / 2, number = ++last;
        for (int down = 0; down < 2; down++) {
            for (int right = 0; right < 2; right++) {
                boolean taken = (row - top) / half == down && (col - left) / half == right;
                int r = taken ? row : top + half - 1 + down, c = taken ? col : left + half - 1 + right;
                if (!taken) grid[r][c] = number;
                cover(top + down * half, left + right * half, half, r, c);
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int i = 1, cases = in.nextInt(); i <= cases; i++) {
            int n = in.nextInt();
            grid = new int[n][n];
            last = 0;
            cover(0, 0, n, in.nextInt(), in.nextInt());
            out.append("CASE:").append(i).append('\n');
            for (int[] row : grid)
                for (int c = 0; c < n; c++) out.append(row[c]).append(c + 1 < n ? '\t' : '\n');
        }
        System.out.print(out);
    }
}
