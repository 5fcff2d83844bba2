package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.INT;

import io.kindsmith.validation.internal.text.Formats;
import io.kindsmith.validation.internal.text.Quantity;
import io.kindsmith.validation.internal.text.Semver;

/** Kubernetes' quantity and semver libraries, which share their comparisons. */
final class AmountFunctions {
    private static final Library.Type<String> TEXT = Library.TEXT;
    private static final Library.Type<Quantity> QUANTITY = Library.Type.opaque("kubernetes.Quantity", Quantity.class);
    private static final Library.Type<Semver> SEMVER = Library.Type.opaque("kubernetes.Semver", Semver.class);

    private AmountFunctions() {}

    static void addTo(Library library) {
        library.function("quantity", TEXT, QUANTITY.cel(), Quantity::parse);
        library.function("isQuantity", TEXT, BOOL, text -> Formats.parses(Quantity::parse, text));
        library.function(
                "sign", QUANTITY, INT, quantity -> (long) quantity.value().signum());
        library.method(QUANTITY, "isInteger", BOOL, Quantity::isInteger);
        library.method(QUANTITY, "asInteger", INT, Quantity::asInteger);
        library.method(
                QUANTITY,
                "asApproximateFloat",
                DOUBLE,
                quantity -> quantity.value().doubleValue());
        library.method(QUANTITY, "add", QUANTITY, QUANTITY.cel(), Quantity::add);
        library.method(QUANTITY, "add", Library.INTEGER, QUANTITY.cel(), (left, right) -> left.add(Quantity.of(right)));
        library.method(QUANTITY, "sub", QUANTITY, QUANTITY.cel(), Quantity::subtract);
        library.method(
                QUANTITY, "sub", Library.INTEGER, QUANTITY.cel(), (left, right) -> left.subtract(Quantity.of(right)));
        addComparisons(library, QUANTITY);

        library.function("semver", TEXT, SEMVER.cel(), text -> Semver.parse(text, false));
        library.function("semver", TEXT, Library.FLAG, SEMVER.cel(), Semver::parse);
        library.function("isSemver", TEXT, BOOL, text -> isSemver(text, false));
        library.function("isSemver", TEXT, Library.FLAG, BOOL, AmountFunctions::isSemver);
        library.method(SEMVER, "major", INT, Semver::major);
        library.method(SEMVER, "minor", INT, Semver::minor);
        library.method(SEMVER, "patch", INT, Semver::patch);
        addComparisons(library, SEMVER);
    }

    private static boolean isSemver(String text, boolean normalize) {
        return Formats.parses(each -> Semver.parse(each, normalize), text);
    }

    private static <T extends Comparable<T>> void addComparisons(Library library, Library.Type<T> type) {
        library.method(type, "isLessThan", type, BOOL, (left, right) -> left.compareTo(right) < 0);
        library.method(type, "isGreaterThan", type, BOOL, (left, right) -> left.compareTo(right) > 0);
        library.method(type, "compareTo", type, INT, (left, right) -> (long) left.compareTo(right));
    }
}
