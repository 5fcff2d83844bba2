package io.kindsmith.benchmarks;

import java.util.regex.Pattern;

/**
 * The writes that an API server has answered, whether it accepted them or not.
 *
 * @param objects to AppServices and Deployments, and to their status
 * @param events to Events
 */
record WriteCounts(long objects, long events) {
    private static final Pattern WRITE = Pattern.compile("[{,]verb=\"(POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION)\"");

    /** Reads the text of the server's {@code /metrics}. */
    static WriteCounts parse(String metrics) {
        return new WriteCounts(sum(metrics, "appservices") + sum(metrics, "deployments"), sum(metrics, "events"));
    }

    private static long sum(String metrics, String resource) {
        return metrics.lines()
                .filter(line -> line.startsWith("apiserver_request_total{")
                        && line.contains(",resource=\"" + resource + "\"")
                        && WRITE.matcher(line).find())
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    WriteCounts since(WriteCounts earlier) {
        return new WriteCounts(objects - earlier.objects, events - earlier.events);
    }
}
