package io.kindsmith.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws each main comparison as a bar whose full length would be the peer's figure. */
final class Chart {
    private static final List<String> MEASURES = List.of(
            "heap",
            "min-heap",
            "event-cpu",
            "sync-cpu",
            "copy-time",
            "build-time",
            "rebuild-time",
            "controller-cpu",
            "controller-memory");
    private static final int WIDTH = 850;
    private static final int TOP = 64;
    private static final int LEFT = 240;
    private static final int FULL = 360;
    private static final int ROW = 20;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String draw(List<Report.Row> rows) {
        Chart chart = new Chart();
        int y = TOP;
        for (String prefix : List.of("", "pod-")) {
            for (String measure : MEASURES) {
                List<Report.Row> group = rows.stream()
                        .filter(row -> row.measure().equals(prefix + measure))
                        .toList();
                if (!group.isEmpty()) {
                    chart.add("<text x='16' y='%d' font-weight='bold'>%s</text>", y + 13, prefix + measure);
                    for (Report.Row row : group) {
                        chart.bar(row, y);
                        y += ROW;
                    }
                    y += ROW / 2;
                }
            }
        }
        return """
                <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d'
                     font-family='Helvetica, Arial, sans-serif' font-size='13' fill='#1f2328'>
                <title>Kindsmith's cost as a share of each peer's</title>
                <rect width='100%%' height='100%%' fill='white'/>
                <text x='16' y='26' font-size='16' font-weight='bold'>Kindsmith's cost as a share of each peer's</text>
                <text x='16' y='46' fill='#59636e'>Shorter is better. The grey bar is the peer; \
                a black line spans the best and the worst pairing of runs.</text>
                %3$s</svg>
                """.formatted(WIDTH, y + 6, chart.svg);
    }

    private void bar(Report.Row row, int y) {
        String colour = row.peer().equals("fabric8") ? "#2f6fb7" : "#d9822b";
        add("<text x='%d' y='%d' text-anchor='end' fill='#59636e'>%s</text>", LEFT - 8, y + 13, row.peer());
        add("<rect x='%d' y='%d' width='%d' height='16' fill='#e6e8eb'/>", LEFT, y, FULL);
        add("<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>", LEFT, y, length(row.ratio()), colour);
        add(
                "<path d='M%d %d H%d' stroke='black' stroke-width='2'/>",
                LEFT + length(row.ours().min() / row.theirs().max()),
                y + 8,
                LEFT + length(row.ours().max() / row.theirs().min()));
        add("<text x='%d' y='%d' font-weight='bold'>%.2f</text>", LEFT + FULL + 12, y + 13, row.ratio());
        add(
                "<text x='%d' y='%d' fill='#59636e'>%s against %s %s</text>",
                LEFT + FULL + 52,
                y + 13,
                Samples.format(row.ours().median()),
                Samples.format(row.theirs().median()),
                row.unit());
    }

    /** A bar stops at the peer's figure, and the number beside it tells the rest. */
    private static long length(double ratio) {
        return Math.round(FULL * Math.min(ratio, 1));
    }

    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
