package io.kindsmith.runtime.manager;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The program's own checks for one probe. */
final class Checks {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    record Outcome(String name, boolean passed) {}

    private record Check(String name, Callable<Boolean> test, AtomicBoolean failing) {}

    private final String kind;
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    Checks(String kind) {
        this.kind = kind;
    }

    void add(String name, Callable<Boolean> test) {
        Manager.checkPartName(kind, name, checks.stream().map(Check::name));
        checks.add(new Check(name, Objects.requireNonNull(test, "check"), new AtomicBoolean()));
    }

    List<Outcome> run() {
        return checks.stream()
                .map(check -> new Outcome(check.name(), passes(check)))
                .toList();
    }

    /** The page is open to anyone, so what a check throws goes only to the log, once for each run of failures. */
    private boolean passes(Check check) {
        boolean passed = false;
        Throwable thrown = null;
        try {
            passed = Boolean.TRUE.equals(check.test().call());
        } catch (Throwable e) {
            thrown = e;
        }
        if (!check.failing().getAndSet(!passed) && !passed) {
            log.warn("The {} {} fails", kind, check.name(), thrown);
        }
        return passed;
    }
}
