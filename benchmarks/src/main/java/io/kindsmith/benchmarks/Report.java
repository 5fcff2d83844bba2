package io.kindsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints each comparison as it comes, and in the end writes them all as a table and a chart. */
final class Report {
    /** Less is better in every measure. */
    record Row(String measure, String unit, String peer, Samples ours, Samples theirs) {
        /** Two counts of nothing are a tie. */
        double ratio() {
            return ours.median() == theirs.median() ? 1 : ours.median() / theirs.median();
        }

        String line() {
            return String.format(
                    Locale.ROOT,
                    "%s\t%s\t%s\t%s\t%.3f",
                    measure,
                    peer,
                    Samples.format(ours.median()),
                    Samples.format(theirs.median()),
                    ratio());
        }
    }

    private final List<Row> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    void compare(String measure, String unit, String peer, List<Double> ours, List<Double> theirs) {
        Row row = new Row(measure, unit, peer, new Samples(ours), new Samples(theirs));
        rows.add(row);
        System.out.println(row.line());
    }

    /** Keeps a fact that is no comparison, and so stays off the standard output. */
    void note(String format, Object... arguments) {
        String note = String.format(Locale.ROOT, format, arguments);
        notes.add(note);
        System.err.println(note);
    }

    void write(Path table, Path chart) throws IOException {
        StringBuilder text = new StringBuilder("| measure | unit | peer | Kindsmith | peer's | ratio |\n");
        text.append("| --- | --- | --- | --- | --- | --- |\n");
        for (Row row : rows) {
            text.append(String.format(
                    Locale.ROOT,
                    "| `%s` | %s | %s | %s | %s | %.2f |\n",
                    row.measure(),
                    row.unit(),
                    row.peer(),
                    row.ours().withSpread(),
                    row.theirs().withSpread(),
                    row.ratio()));
        }
        text.append('\n');
        notes.forEach(note -> text.append("- ").append(note).append('\n'));
        Files.writeString(table, text);
        Files.writeString(chart, Chart.draw(rows));
    }
}
