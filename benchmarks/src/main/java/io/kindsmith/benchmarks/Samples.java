package io.kindsmith.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Repeated readings of one quantity, in rising order. */
record Samples(List<Double> values) {
    Samples {
        values = values.stream().sorted().toList();
    }

    double median() {
        return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }

    /** Returns the smallest reading that at least this many in a hundred do not exceed. */
    double percentile(int percent) {
        return values.get((values.size() * percent + 99) / 100 - 1);
    }

    double min() {
        return values.get(0);
    }

    double max() {
        return values.get(values.size() - 1);
    }

    /** Returns the median, and the range if there is one. */
    String withSpread() {
        return format(median()) + (values.size() == 1 ? "" : " (" + format(min()) + "–" + format(max()) + ")");
    }

    /** Rounds to three significant digits. */
    static String format(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
    }
}
