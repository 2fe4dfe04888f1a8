package dev.watchpost.api;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a host's program can rely on in one type, as lines of text that are the same on every JDK.
 *
 * @param open whether hosts may implement or extend it
 */
record ExportedType(Class<?> type, boolean open) {
    /** Starts the line of a method that hosts have to write. */
    static final String OBLIGATION = "abstract ";

    private static final List<Type> IMPLICIT_SUPERTYPES = List.of(Object.class, Record.class);

    String name() {
        return type.getName();
    }

    List<String> lines() {
        return Stream.of(
                        Stream.of(kind() + typeParameters(type.getTypeParameters())),
                        supertypes().map(supertype -> "extends " + supertype.getTypeName()),
                        visible(type.getDeclaredFields())
                                .map(ExportedType::describe)
                                .sorted(),
                        visible(type.getDeclaredConstructors())
                                .map(this::describe)
                                .sorted(),
                        methods().map(this::describe).sorted())
                .flatMap(Function.identity())
                .map(line -> line.replaceAll("\\bjava\\.lang\\.(?=[A-Z])", ""))
                .distinct()
                .toList();
    }

    private String kind() {
        if (type.isEnum()) {
            return "enum";
        }
        if (type.isRecord()) {
            return Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .collect(joining(", ", "record of (", ")"));
        }
        if (type.isInterface()) {
            return open ? "interface that hosts implement" : "interface";
        }
        return (Modifier.isAbstract(type.getModifiers()) ? "base class" : "class") + (open ? " that hosts extend" : "");
    }

    private Stream<Type> supertypes() {
        return Stream.concat(Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(Objects::nonNull)
                .filter(supertype -> !type.isEnum() && !IMPLICIT_SUPERTYPES.contains(supertype));
    }

    /** A new supertype can bring methods that hosts have to write, so those are listed too. */
    private Stream<Method> methods() {
        Stream<Method> inherited = Stream.of(type.getMethods()).filter(this::isObligation);
        return Stream.concat(visible(type.getDeclaredMethods()), inherited).filter(method -> !isImplicit(method));
    }

    private boolean isImplicit(Method method) {
        return List.of("equals", "hashCode", "toString").contains(method.getName())
                || (type.isEnum() && List.of("values", "valueOf").contains(method.getName()));
    }

    private boolean isObligation(Executable method) {
        return open && Modifier.isAbstract(method.getModifiers());
    }

    private <M extends Member> Stream<M> visible(M[] members) {
        int access = open ? Modifier.PUBLIC | Modifier.PROTECTED : Modifier.PUBLIC;
        return Stream.of(members).filter(member -> !member.isSynthetic() && (member.getModifiers() & access) != 0);
    }

    private static String describe(Field field) {
        if (field.isEnumConstant()) {
            return "constant " + field.getName();
        }
        String line = modifiers(field, Modifier.FINAL) + field.getName() + ": " + describe(field.getAnnotatedType());
        // The compiler copies such a value into the host's own classes.
        boolean inlined = Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        try {
            return inlined ? line + " = \"" + field.get(null) + "\"" : line;
        } catch (IllegalAccessException e) {
            throw new AssertionError("cannot read " + field, e);
        }
    }

    private String describe(Executable member) {
        String parameters = Stream.of(member.getAnnotatedParameterTypes())
                .map(ExportedType::describe)
                .collect(joining(", "));
        return (isObligation(member) ? OBLIGATION : "")
                + modifiers(member, open ? Modifier.FINAL : 0)
                + (member instanceof Method ? member.getName() : "new")
                + typeParameters(member.getTypeParameters())
                + "(" + (member.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (member instanceof Method ? ": " + describe(member.getAnnotatedReturnType()) : "")
                + Stream.of(member.getGenericExceptionTypes())
                        .map(thrown -> " throws " + thrown.getTypeName())
                        .sorted()
                        .collect(joining());
    }

    private static String describe(AnnotatedType use) {
        return (use.isAnnotationPresent(Nullable.class) ? "@Nullable " : "")
                + use.getType().getTypeName();
    }

    private static String modifiers(Member member, int alsoShown) {
        String words = Modifier.toString(member.getModifiers() & (Modifier.PROTECTED | Modifier.STATIC | alsoShown));
        return words.isEmpty() ? "" : words + " ";
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> Stream.of(variable.getBounds())
                                .map(Type::getTypeName)
                                .collect(joining(" & ", variable.getName() + " extends ", "")))
                        .collect(joining(", ", "<", ">"));
    }
}
