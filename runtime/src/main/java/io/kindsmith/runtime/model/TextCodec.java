package io.kindsmith.runtime.model;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullUnmarked;

/**
 * Gives typed access to a field that a model holds as text, so that its spelling survives. For generated code.
 *
 * <p>Each method returns null exactly when it is given null, and null elements stay null.
 *
 * @param <T> what the text stands for
 */
@NullUnmarked
public final class TextCodec<T> {
    /**
     * What the API server accepts, which is more than RFC 3339 or Java: any character before the fraction, any number
     * of digits in it, any four digits as the offset, and anything at all after a second T.
     */
    private static final Pattern DATE_TIME = Pattern.compile("(?<date>\\d{4}-\\d\\d-\\d\\d)[Tt]"
            + "(?<time>(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d)(?:[^\\n](?<fraction>\\d{1,9})\\d*)?"
            + "(?:[Zz]|(?<sign>[+-])(?<hours>\\d\\d):(?<minutes>\\d\\d))(?s:[Tt].*)?");

    /** The format {@code date-time}. Any offset is read; UTC is written. */
    public static final TextCodec<Instant> INSTANT = new TextCodec<>(TextCodec::parseInstant, Instant::toString);

    /** The format {@code date}. */
    public static final TextCodec<LocalDate> DATE = new TextCodec<>(LocalDate::parse, LocalDate::toString);

    /** The format {@code byte}, which is Base64. Line breaks in it are skipped. */
    public static final TextCodec<byte[]> BYTES = new TextCodec<>(
            text -> Base64.getDecoder().decode(text.replace("\r", "").replace("\n", "")),
            Base64.getEncoder()::encodeToString);

    private final Function<String, T> decoder;
    private final Function<T, String> encoder;

    private TextCodec(Function<String, T> decoder, Function<T, String> encoder) {
        this.decoder = decoder;
        this.encoder = encoder;
    }

    /** Returns the codec of an enum. It decodes any other text as {@code unrecognized}, and refuses to encode that. */
    public static <E extends Enum<E> & OpenEnum> TextCodec<E> ofEnum(E unrecognized) {
        Class<E> type = unrecognized.getDeclaringClass();
        Map<String, E> constants = new HashMap<>();
        for (E constant : type.getEnumConstants()) {
            if (!constant.equals(unrecognized)) {
                constants.put(constant.value(), constant);
            }
        }
        return new TextCodec<>(text -> constants.getOrDefault(text, unrecognized), constant -> {
            if (constant.equals(unrecognized)) {
                throw new IllegalArgumentException(type.getSimpleName() + "." + unrecognized
                        + " stands for no one value: pass the text on with the accessors that end in AsString");
            }
            return constant.value();
        });
    }

    private static Instant parseInstant(String text) {
        Matcher parts = DATE_TIME.matcher(text);
        if (!parts.matches()) {
            // It may be one that only Java writes, such as a year of five digits.
            return Instant.parse(text);
        }
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "0");
        Instant local = Instant.parse(parts.group("date") + "T" + parts.group("time") + "." + fraction + "Z");
        String sign = parts.group("sign");
        return sign == null
                ? local
                : local.minus(Duration.ofHours(Long.parseLong(sign + parts.group("hours")))
                        .plusMinutes(Long.parseLong(sign + parts.group("minutes"))));
    }

    /** Returns what {@code text} stands for. */
    public T decode(String text) {
        return text == null ? null : decoder.apply(text);
    }

    /** Returns the text for {@code value}. */
    public String encode(T value) {
        return value == null ? null : encoder.apply(value);
    }

    /** Returns a view that writes changes through, and leaves the other elements as they are spelled. */
    public List<T> decodeList(List<String> texts) {
        return texts == null ? null : new ListView<>(this, texts);
    }

    /** Returns a new list of texts. A view from {@link #decodeList} gives the texts that it is a view of. */
    public List<String> encodeList(List<T> values) {
        if (values instanceof ListView<T> view) {
            return new ArrayList<>(view.texts);
        }
        return values == null
                ? null
                : new ArrayList<>(values.stream().map(this::encode).toList());
    }

    /** Returns a view that writes changes through, and leaves the other values as they are spelled. */
    public Map<String, T> decodeMap(Map<String, String> texts) {
        return texts == null ? null : new MapView<>(this, texts);
    }

    /** Returns a new map of texts. A view from {@link #decodeMap} gives the texts that it is a view of. */
    public Map<String, String> encodeMap(Map<String, T> values) {
        if (values == null) {
            return null;
        }
        if (values instanceof MapView<T> view) {
            return new LinkedHashMap<>(view.texts);
        }
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((key, value) -> texts.put(key, encode(value)));
        return texts;
    }

    private static final class ListView<T> extends AbstractList<T> {
        private final TextCodec<T> codec;
        private final List<String> texts;

        ListView(TextCodec<T> codec, List<String> texts) {
            this.codec = codec;
            this.texts = texts;
        }

        @Override
        public int size() {
            return texts.size();
        }

        @Override
        public T get(int index) {
            return codec.decode(texts.get(index));
        }

        @Override
        public T set(int index, T value) {
            return codec.decode(texts.set(index, codec.encode(value)));
        }

        @Override
        public void add(int index, T value) {
            texts.add(index, codec.encode(value));
            modCount++;
        }

        @Override
        public T remove(int index) {
            modCount++;
            return codec.decode(texts.remove(index));
        }

        /** Moves the texts themselves: setting the decoded values would respell them, or fail half way. */
        @Override
        @SuppressWarnings("unchecked") // No order means the natural one, as in any list.
        public void sort(Comparator<? super T> order) {
            Comparator<? super T> effective = order != null ? order : (Comparator<T>) Comparator.naturalOrder();
            texts.sort(Comparator.comparing(codec::decode, effective));
        }
    }

    private static final class MapView<T> extends AbstractMap<String, T> {
        private final TextCodec<T> codec;
        private final Map<String, String> texts;

        MapView(TextCodec<T> codec, Map<String, String> texts) {
            this.codec = codec;
            this.texts = texts;
        }

        @Override
        public boolean containsKey(Object key) {
            return texts.containsKey(key);
        }

        @Override
        public T get(Object key) {
            return codec.decode(texts.get(key));
        }

        @Override
        public T put(String key, T value) {
            return codec.decode(texts.put(key, codec.encode(value)));
        }

        @Override
        public Set<Entry<String, T>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public int size() {
                    return texts.size();
                }

                @Override
                public Iterator<Entry<String, T>> iterator() {
                    return decode(texts.entrySet().iterator());
                }
            };
        }

        private Iterator<Entry<String, T>> decode(Iterator<Entry<String, String>> entries) {
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return entries.hasNext();
                }

                @Override
                public Entry<String, T> next() {
                    Entry<String, String> entry = entries.next();
                    return new SimpleEntry<>(entry.getKey(), codec.decode(entry.getValue())) {
                        private static final long serialVersionUID = 1L;

                        @Override
                        public T setValue(T value) {
                            entry.setValue(codec.encode(value));
                            return super.setValue(value);
                        }
                    };
                }

                @Override
                public void remove() {
                    entries.remove();
                }
            };
        }
    }
}
