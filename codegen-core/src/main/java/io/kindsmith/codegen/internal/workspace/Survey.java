package io.kindsmith.codegen.internal.workspace;

import io.kindsmith.codegen.internal.model.Marker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an execution finds in its output folder. It needs no ledger, since a fresh checkout of committed output has none.
 *
 * @param owned checksums of the generated files that are this execution's to rewrite or delete, by path
 * @param temporary files that an interrupted run left
 */
record Survey(SortedMap<String, String> owned, List<String> temporary) {

    /**
     * A file with the marker comment belongs to the execution of the nearest generated package above it. Outside any
     * such package it is a user's copy, and is left alone. This execution takes over the files of removed ones.
     *
     * @param mine paths that ledgers give to this execution
     * @param theirs paths that ledgers give to others
     */
    static Survey of(Layout layout, Set<String> mine, Set<String> theirs) throws IOException {
        SortedMap<String, String> marked = new TreeMap<>();
        List<String> temporary = new ArrayList<>();
        Map<String, Boolean> isMineByFolder = new HashMap<>();
        for (String path : Disk.list(layout.sources())) {
            Path file = layout.sources().resolve(path);
            if (path.endsWith(Disk.TEMPORARY)) {
                temporary.add(path);
            } else if (path.endsWith(".java")
                    && (mine.contains(path) || !theirs.contains(path))
                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                byte[] content = Files.readAllBytes(file);
                if (Marker.isIn(content)) {
                    marked.put(path, Disk.checksum(content));
                    if (isEntryPoint(path)) {
                        isMineByFolder.put(parent(path), true);
                    }
                }
            }
        }
        layout.otherPackages().forEach(name -> isMineByFolder.put(name.replace('.', '/'), false));
        isMineByFolder.put(layout.packageName().replace('.', '/'), true);
        marked.keySet().removeIf(path -> !mine.contains(path) && !isMine(path, isMineByFolder));
        return new Survey(marked, temporary);
    }

    private static boolean isMine(String path, Map<String, Boolean> isMineByFolder) {
        for (String folder = parent(path); !folder.isEmpty(); folder = parent(folder)) {
            Boolean isMine = isMineByFolder.get(folder);
            if (isMine != null) {
                return isMine;
            }
        }
        return false;
    }

    static boolean isEntryPoint(String path) {
        return path.endsWith("/Clientset.java");
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
