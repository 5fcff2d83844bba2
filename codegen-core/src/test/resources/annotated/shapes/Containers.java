package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.*;

@SuppressWarnings({"serial", "rawtypes"})
public class Containers {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Bag extends CustomResource<Spec, Values> {}

    public record Item(int rank, List<String> notes) implements Comparable<Item> {
        @Override public int compareTo(Item other) { return Integer.compare(rank, other.rank); }
    }

    public enum Colour { RED, GREEN }

    public static class Labels extends LinkedHashMap<String, Item> { public String owner; }

    public static class Items extends ArrayList<Item> {}

    public static class Spec {
        public List<Item> list;
        public List raw;
        public Collection<Item> collection;
        public Iterable<Item> iterable;
        public ArrayList<Item> arrayList;
        public LinkedList<Item> linkedList;
        public Vector<Item> vector;
        public Stack<Item> stack;
        public CopyOnWriteArrayList<Item> copyOnWriteList;
        public Set<Item> set;
        public HashSet<Item> hashSet;
        public LinkedHashSet<Item> linkedHashSet;
        public SortedSet<Item> sortedSet;
        public NavigableSet<Item> navigableSet;
        public TreeSet<Item> treeSet;
        public CopyOnWriteArraySet<Item> copyOnWriteSet;
        public ConcurrentSkipListSet<Item> skipListSet;
        public EnumSet<Colour> enumSet;
        public Queue<Item> queue;
        public Deque<Item> deque;
        public ArrayDeque<Item> arrayDeque;
        public PriorityQueue<Item> priorityQueue;
        public ConcurrentLinkedQueue<Item> concurrentQueue;
        public ConcurrentLinkedDeque<Item> concurrentDeque;
        public ArrayBlockingQueue<Item> arrayBlockingQueue;
        public LinkedBlockingQueue<Item> linkedBlockingQueue;
        public LinkedBlockingDeque<Item> linkedBlockingDeque;
        public PriorityBlockingQueue<Item> priorityBlockingQueue;
        public Map<Item, List<Item>> map;
        public HashMap<String, Item> hashMap;
        public LinkedHashMap<String, Item> linkedHashMap;
        public SortedMap<String, Item> sortedMap;
        public NavigableMap<String, Item> navigableMap;
        public TreeMap<String, Item> treeMap;
        public EnumMap<Colour, Item> enumMap;
        public IdentityHashMap<String, Item> identityMap;
        public Hashtable<String, Item> hashtable;
        public Properties properties;
        public ConcurrentMap<String, Item> concurrentMap;
        public ConcurrentHashMap<String, Item> concurrentHashMap;
        public ConcurrentSkipListMap<String, Item> skipListMap;
        public Map.Entry<String, Item> entry;
        public Optional<Item> optional;
        public Optional<Item> absent;
        public int[][] grid;
        public Item[] array;
        public List<String>[] arrayOfLists;
        public Labels labels;
        public Items items;
    }

    public record Values(
            char letter, Character boxed, Byte tiny, Short small, Float single, Double real, Class<?> type, Number number,
            CharSequence text, java.math.BigInteger big, java.math.BigDecimal exact, java.math.MathContext context,
            UUID id, Locale locale, Currency currency, OptionalInt someInt, OptionalLong someLong,
            OptionalDouble someDouble, java.util.regex.Pattern pattern, java.net.URI uri, java.net.URL url,
            java.net.InetAddress address, java.net.InetSocketAddress socket, java.io.File file, java.nio.file.Path path,
            java.nio.charset.Charset charset, java.time.Instant instant, java.time.Duration duration,
            java.time.Period period, java.time.LocalDate day, java.time.LocalTime time, java.time.LocalDateTime local,
            java.time.OffsetDateTime offset, java.time.OffsetTime offsetTime, java.time.ZonedDateTime zoned,
            java.time.ZoneId zone, java.time.Year year, java.time.YearMonth month, java.time.MonthDay birthday,
            Date date, java.sql.Timestamp stamp, Calendar calendar, TimeZone timeZone, BitSet bits, AtomicBoolean flag,
            AtomicInteger count, AtomicLong total, AtomicReference<Item> reference, JsonNode json, ObjectNode object) {}

    private static Item item(int rank) {
        return new Item(rank, new ArrayList<>(List.of("note")));
    }

    private static <C extends Collection<Item>> C filled(C collection) {
        collection.addAll(List.of(item(2), item(3), item(1)));
        return collection;
    }

    private static <M extends Map<String, Item>> M filled(M map) {
        List.of("b", "c", "a").forEach(key -> map.put(key, item(1)));
        return map;
    }

    @SuppressWarnings("unchecked")
    public static void collectionsKeepTheirClassOrderAndComparator() {
        Spec spec = new Spec();
        spec.list = Arrays.asList(item(1), null);
        spec.raw = List.of(item(1), "text");
        spec.collection = Collections.unmodifiableCollection(filled(new LinkedHashSet<>()));
        spec.iterable = filled(new TreeSet<>());
        spec.arrayList = filled(new ArrayList<>());
        spec.linkedList = filled(new LinkedList<>());
        spec.vector = filled(new Vector<>());
        spec.stack = filled(new Stack<>());
        spec.copyOnWriteList = filled(new CopyOnWriteArrayList<>());
        spec.set = Set.of(item(1), item(2), item(3));
        spec.hashSet = filled(new HashSet<>());
        spec.linkedHashSet = filled(new LinkedHashSet<>());
        spec.sortedSet = Collections.unmodifiableSortedSet(filled(new TreeSet<Item>(Comparator.reverseOrder())));
        spec.navigableSet = filled(new TreeSet<Item>()).descendingSet();
        spec.treeSet = filled(new TreeSet<Item>(Comparator.reverseOrder()));
        spec.copyOnWriteSet = filled(new CopyOnWriteArraySet<>());
        spec.skipListSet = filled(new ConcurrentSkipListSet<Item>(Comparator.reverseOrder()));
        spec.enumSet = EnumSet.noneOf(Colour.class);
        spec.queue = filled(new LinkedList<>());
        spec.deque = filled(new ArrayDeque<>());
        spec.arrayDeque = filled(new ArrayDeque<>());
        spec.priorityQueue = filled(new PriorityQueue<Item>(Comparator.reverseOrder()));
        spec.concurrentQueue = filled(new ConcurrentLinkedQueue<>());
        spec.concurrentDeque = filled(new ConcurrentLinkedDeque<>());
        spec.arrayBlockingQueue = filled(new ArrayBlockingQueue<>(5));
        spec.linkedBlockingQueue = filled(new LinkedBlockingQueue<>());
        spec.linkedBlockingDeque = filled(new LinkedBlockingDeque<>());
        spec.priorityBlockingQueue = filled(new PriorityBlockingQueue<>());
        spec.map = Map.of(item(1), List.of(item(2)), item(3), List.of());
        spec.hashMap = filled(new HashMap<>());
        spec.linkedHashMap = filled(new LinkedHashMap<>());
        spec.sortedMap = filled(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
        spec.navigableMap = filled(new TreeMap<String, Item>()).descendingMap();
        spec.treeMap = filled(new TreeMap<String, Item>(Comparator.reverseOrder()));
        spec.enumMap = new EnumMap<>(Map.of(Colour.GREEN, item(1)));
        spec.identityMap = new IdentityHashMap<>(Map.of("a", item(1)));
        spec.hashtable = filled(new Hashtable<>());
        spec.properties = new Properties();
        spec.properties.setProperty("a", "b");
        spec.concurrentMap = filled(new ConcurrentHashMap<>());
        spec.concurrentHashMap = filled(new ConcurrentHashMap<>());
        spec.skipListMap = filled(new ConcurrentSkipListMap<String, Item>(Comparator.reverseOrder()));
        spec.entry = Map.entry("a", item(1));
        spec.optional = Optional.of(item(1));
        spec.absent = Optional.empty();
        spec.grid = new int[][] {{1}, null, {}};
        spec.array = new Item[] {item(1), null};
        spec.arrayOfLists = new List[] {new ArrayList<>(List.of("a"))};
        spec.labels = filled(new Labels());
        spec.labels.owner = "me";
        spec.items = filled(new Items());

        assertThat(spec).hasNoNullFieldsOrProperties();
        assertDeepCopy(spec, DeepCopy.of(spec));
    }

    public static void nullIsKeptApartFromEmpty() {
        Spec spec = new Spec();
        spec.list = List.of();
        spec.map = Map.of();
        Spec copy = DeepCopy.of(spec);
        assertDeepCopy(spec, copy);
        assertThat(copy.list.add(item(1))).as("a copy can be changed").isTrue();
    }

    public static void jdkAndJsonValues() throws Exception {
        java.time.ZonedDateTime now = java.time.ZonedDateTime.parse("2030-01-02T03:04:05+01:00[Europe/Paris]");
        ObjectNode object = JsonNodeFactory.instance.objectNode().put("text", "a").put("bytes", new byte[] {1});
        object.putPOJO("pojo", item(1)).putArray("array").addObject().putNull("nothing");
        Values values = new Values(
                'a', 'b', (byte) 1, (short) 2, 3f, 4d, String.class, 5L, new StringBuilder("text"),
                java.math.BigInteger.TEN, java.math.BigDecimal.ONE, java.math.MathContext.DECIMAL32, new UUID(1, 2),
                Locale.FRANCE, Currency.getInstance("EUR"), OptionalInt.of(1), OptionalLong.empty(), OptionalDouble.of(1),
                java.util.regex.Pattern.compile("a+"), java.net.URI.create("urn:a"), java.net.URI.create("file:/a").toURL(),
                java.net.InetAddress.getLoopbackAddress(), java.net.InetSocketAddress.createUnresolved("a", 1),
                new java.io.File("a"), java.nio.file.Path.of("a"), java.nio.charset.StandardCharsets.UTF_8, now.toInstant(),
                java.time.Duration.ZERO, java.time.Period.ZERO, now.toLocalDate(), now.toLocalTime(), now.toLocalDateTime(),
                now.toOffsetDateTime(), now.toOffsetDateTime().toOffsetTime(), now, now.getZone(), java.time.Year.from(now),
                java.time.YearMonth.from(now), java.time.MonthDay.from(now), new Date(1000), new java.sql.Timestamp(2001),
                GregorianCalendar.from(now), TimeZone.getTimeZone("Asia/Tokyo"), BitSet.valueOf(new long[] {5}),
                new AtomicBoolean(true), new AtomicInteger(1), new AtomicLong(2), new AtomicReference<>(item(1)), object, object);

        Values copy = DeepCopy.of(values);
        assertDeepCopy(values, copy);
        assertThat(copy.zoned()).isSameAs(values.zoned());

        // In an Object field, only the runtime can know which values are immutable.
        List<Object> untyped = new ArrayList<>();
        for (var component : Values.class.getRecordComponents()) {
            untyped.add(component.getAccessor().invoke(values));
        }
        assertDeepCopy(untyped, DeepCopy.of(untyped));
    }
}
