package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Jackson;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** The types that the runtime copies or shares by itself. A test holds these lists to what the runtime does. */
public final class KnownTypes {
    static final Set<String> IMMUTABLE = names(
            "java.lang: String Boolean Character Byte Short Integer Long Float Double Void Class Enum",
            "java.math: BigInteger BigDecimal MathContext",
            "java.util: UUID Locale Currency OptionalInt OptionalLong OptionalDouble regex.Pattern",
            "java.net: URI URL InetAddress Inet4Address Inet6Address InetSocketAddress",
            "java: io.File nio.file.Path nio.charset.Charset",
            "java.time: Duration Instant LocalDate LocalDateTime LocalTime MonthDay OffsetDateTime OffsetTime Period",
            "java.time: Year YearMonth ZonedDateTime ZoneId ZoneOffset");

    /** Classes whose copy is of the same class, so that users' classes may also extend them. */
    static final Set<String> CONTAINERS = names(
            "java.util: ArrayList LinkedList ArrayDeque PriorityQueue Vector Stack HashSet LinkedHashSet TreeSet",
            "java.util: HashMap LinkedHashMap TreeMap IdentityHashMap Hashtable Properties EnumSet EnumMap",
            "java.util.concurrent: CopyOnWriteArrayList CopyOnWriteArraySet ConcurrentSkipListSet ConcurrentHashMap",
            "java.util.concurrent: ConcurrentSkipListMap ConcurrentLinkedQueue ConcurrentLinkedDeque",
            "java.util.concurrent: ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque PriorityBlockingQueue");

    static final Set<String> MUTABLE_VALUES = names(
            "java.util: Optional Date Calendar GregorianCalendar TimeZone BitSet AbstractMap.SimpleEntry",
            "java.util.concurrent.atomic: AtomicBoolean AtomicInteger AtomicLong AtomicReference",
            "java: lang.StringBuilder lang.StringBuffer sql.Date sql.Time sql.Timestamp");

    /** Types that say too little to check; what a field holds is looked at when it is copied. */
    private static final Set<String> OPEN = names(
            "java: lang.Object lang.Number lang.CharSequence lang.Comparable lang.Iterable io.Serializable",
            "java.time.temporal: Temporal TemporalAccessor TemporalAmount",
            "java.util: Collection List Set SortedSet NavigableSet Queue Deque Map SortedMap NavigableMap Map.Entry",
            "java.util: SequencedCollection SequencedSet SequencedMap",
            "java.util.concurrent: ConcurrentMap ConcurrentNavigableMap BlockingQueue BlockingDeque");

    private static final Set<String> SERVICES = names(
            "org: slf4j.Logger apache.logging.log4j.Logger jboss.logging.Logger",
            "java.util.logging: Logger",
            "io.fabric8.kubernetes.client: Client");

    private static final Set<String> NEEDS_JSON = names(
            "java: nio.ByteBuffer lang.StackTraceElement util.WeakHashMap",
            "javax.xml: datatype.XMLGregorianCalendar datatype.Duration namespace.QName");

    private KnownTypes() {}

    /** Whether the runtime copies this by a plan of its own. Users' classes may be in an io.fabric8 package too. */
    public static boolean isFabric8Model(TypeElement type, Compilation compilation) {
        String name = Mirrors.name(type);
        return Fabric8Names.isFabric8(name)
                && compilation.tree(type) == null
                && !Mirrors.isSubtype(type, Mirrors.CUSTOM_RESOURCE)
                && (Mirrors.isSubtype(type, Fabric8Names.MODEL_PACKAGE + ".KubernetesResource")
                        || (name.contains(".api.model.") && !name.endsWith("Builder")));
    }

    static boolean isImmutable(TypeElement type) {
        return type.getKind() == ElementKind.ENUM || IMMUTABLE.contains(Mirrors.name(type));
    }

    /** Whether the runtime copies this JDK or Jackson type, given that it can copy the type's arguments. */
    static boolean isCopiedByRuntime(TypeElement type) {
        String name = Mirrors.name(type);
        return OPEN.contains(name)
                || CONTAINERS.contains(name)
                || MUTABLE_VALUES.contains(name)
                || (Jackson.isDatabind(name) && name.endsWith("Node"));
    }

    /** Whether this is a mapper, a logger or a client, which a copy by reflection shares. */
    static boolean isService(TypeElement type) {
        return Mirrors.supertypes(type).stream()
                .map(Mirrors::name)
                .anyMatch(name -> SERVICES.contains(name)
                        || (Jackson.isDatabind(name)
                                && name.matches(".*\\.(Object(Mapper|Reader|Writer)|JsonNodeFactory)")));
    }

    /** Whether Jackson writes and reads this JDK type, which the runtime cannot copy in any other way. */
    static boolean needsJson(TypeElement type) {
        return NEEDS_JSON.contains(Mirrors.name(type)) || Mirrors.isSubtype(type, "java.lang.Throwable");
    }

    private static Set<String> names(String... lines) {
        return Stream.of(lines)
                .map(line -> line.split(": ", 2))
                .flatMap(line -> Stream.of(line[1].split(" ", -1)).map(name -> line[0] + "." + name))
                .collect(Collectors.toUnmodifiableSet());
    }
}
