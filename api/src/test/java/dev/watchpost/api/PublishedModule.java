package dev.watchpost.api;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A compiled Maven module, and what a host can see of it. */
record PublishedModule(Path folder, ClassLoader loader) {
    private static final Pattern NOT_FOR_HOSTS = Pattern.compile("do[\\s*]+not[\\s*]+implement");

    /** The artifact's id. */
    String name() {
        String folderName = folder.getFileName().toString();
        return folderName.startsWith("agents-") ? folderName : "agents-" + folderName;
    }

    Optional<ModuleDescriptor> descriptor() {
        Path file = classes().resolve("module-info.class");
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return Optional.of(ModuleDescriptor.read(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<ExportedType> types() {
        Optional<ModuleDescriptor> descriptor = descriptor();
        try (Stream<Path> files = Files.walk(classes())) {
            return files.map(file -> classes().relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
                    .map(file -> file.substring(0, file.lastIndexOf('.')))
                    .filter(type -> isExported(type.substring(0, type.lastIndexOf('.')), descriptor))
                    .<Class<?>>map(this::load)
                    .filter(PublishedModule::isVisible)
                    .map(type -> new ExportedType(type, hostsMayExtend(type)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isInternal(String packageName) {
        return List.of(packageName.split("\\.", -1)).contains("internal");
    }

    private static boolean isExported(String packageName, Optional<ModuleDescriptor> descriptor) {
        return descriptor
                .map(module -> module.exports().stream()
                        .anyMatch(export ->
                                !export.isQualified() && export.source().equals(packageName)))
                .orElse(!isInternal(packageName));
    }

    private static boolean isVisible(Class<?> type) {
        return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    /** The Javadoc is what a host was promised, so it decides. What it says of a type holds for those within it. */
    private boolean hostsMayExtend(Class<?> type) {
        if (type.isSealed() || type.isEnum() || Modifier.isFinal(type.getModifiers())) {
            return false;
        }
        String path = type.getNestHost().getName().replace('.', '/') + ".java";
        try {
            String source = Files.readString(folder.resolve("src/main/java").resolve(path));
            return !NOT_FOR_HOSTS.matcher(source.split("(?m)^public ", 2)[0]).find();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Class<?> load(String type) {
        try {
            return Class.forName(type, false, loader);
        } catch (ClassNotFoundException e) {
            throw new AssertionError("api/pom.xml must depend on " + name(), e);
        }
    }

    private Path classes() {
        return folder.resolve("target/classes");
    }

    @Override
    public String toString() {
        return name();
    }
}
