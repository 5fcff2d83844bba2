package io.kindsmith.runtime.copy;

import io.kindsmith.runtime.internal.json.JsonCopies;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows which of the JDK's and Jackson's value classes are immutable, and copies those that are not. */
final class Values {
    private static final List<Class<?>> IMMUTABLE = List.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            MathContext.class,
            Enum.class,
            Class.class,
            UUID.class,
            Locale.class,
            Currency.class,
            Pattern.class,
            Charset.class,
            URI.class,
            URL.class,
            InetAddress.class,
            InetSocketAddress.class,
            File.class,
            Path.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalDateTime.class,
            LocalTime.class,
            MonthDay.class,
            OffsetDateTime.class,
            OffsetTime.class,
            Period.class,
            Year.class,
            YearMonth.class,
            ZonedDateTime.class,
            ZoneId.class);

    private static final String DATABIND = "(com\\.fasterxml|tools)\\.jackson\\.databind\\.";
    private static final Pattern SERVICE = Pattern.compile(DATABIND
            + "(ObjectMapper|ObjectReader|ObjectWriter|node\\.JsonNodeFactory)"
            + "|(org\\.slf4j|java\\.util\\.logging|org\\.apache\\.logging\\.log4j|org\\.jboss\\.logging)\\.Logger"
            + "|io\\.fabric8\\.kubernetes\\.client\\.Client|java\\.time\\.(Clock|format\\.DateTimeFormatter)");

    private Values() {}

    /** The one place that decides what every copy shares with its source. It is asked before collections are. */
    static boolean isImmutable(Class<?> type) {
        return IMMUTABLE.stream().anyMatch(immutable -> immutable.isAssignableFrom(type))
                || hasSupertype(type, parent -> parent.isAnnotationPresent(Immutable.class));
    }

    /** Whether objects of this class do work rather than hold data, as loggers, mappers, clients, lambdas and monitors do. */
    static boolean isService(Class<?> type) {
        return type == Object.class
                || type.isHidden()
                || hasSupertype(
                        type, parent -> SERVICE.matcher(parent.getName()).matches());
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /** Whether a class, or any type that it extends or implements, passes a test. */
    static boolean hasSupertype(@Nullable Class<?> type, Predicate<Class<?>> test) {
        return type != null
                && (test.test(type)
                        || hasSupertype(type.getSuperclass(), test)
                        || Arrays.stream(type.getInterfaces()).anyMatch(parent -> hasSupertype(parent, test)));
    }

    /** Returns the way to copy a mutable value class, or null if this is none. */
    @SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnnecessaryStringBuilder"
    }) // Users chose these classes, and get them back.
    static @Nullable UnaryOperator<Object> copierFor(Class<?> type, Copier copier) {
        if (JsonCopies.isNode(type)) {
            // Jackson's own way would turn a subclass into a plain node.
            return type.getName().matches(DATABIND + ".*")
                    ? source -> JsonCopies.node(source, copier::copy)
                    : source -> ReflectiveCopy.of(source, copier);
        } else if (!type.getName().startsWith("java.") && !type.getName().startsWith("sun.util.")) {
            return null;
        } else if (type == Optional.class) {
            return source -> ((Optional<?>) source).map(copier::copy);
        } else if (Date.class.isAssignableFrom(type)) {
            return source -> ((Date) source).clone();
        } else if (Calendar.class.isAssignableFrom(type)) {
            return source -> ((Calendar) source).clone();
        } else if (TimeZone.class.isAssignableFrom(type)) {
            return source -> ((TimeZone) source).clone();
        } else if (type == BitSet.class) {
            return source -> ((BitSet) source).clone();
        } else if (type == StringBuilder.class) {
            return source -> new StringBuilder((StringBuilder) source);
        } else if (type == StringBuffer.class) {
            return source -> new StringBuffer((StringBuffer) source);
        } else if (type == AtomicBoolean.class) {
            return source -> new AtomicBoolean(((AtomicBoolean) source).get());
        } else if (type == AtomicInteger.class) {
            return source -> new AtomicInteger(((AtomicInteger) source).get());
        } else if (type == AtomicLong.class) {
            return source -> new AtomicLong(((AtomicLong) source).get());
        } else if (type == AtomicReference.class) {
            return source -> new AtomicReference<>(copier.copy(((AtomicReference<?>) source).get()));
        } else if (Map.Entry.class.isAssignableFrom(type)) {
            return source -> entry((Map.Entry<?, ?>) source, copier);
        }
        return null;
    }

    private static Object entry(Map.Entry<?, ?> source, Copier copier) {
        return new AbstractMap.SimpleEntry<>(copier.copy(source.getKey()), copier.copy(source.getValue()));
    }
}
