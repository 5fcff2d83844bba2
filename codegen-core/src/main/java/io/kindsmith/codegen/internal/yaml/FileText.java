package io.kindsmith.codegen.internal.yaml;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;

/** Decodes a file, telling its encoding from its first bytes as the YAML specification does. */
final class FileText {
    private FileText() {}

    /** Returns the text without byte-order marks. */
    static String read(InputFile file) {
        byte[] bytes = bytes(file);
        Charset charset = charset(bytes);
        String text = new String(bytes, charset);
        if (text.indexOf('\uFFFD') >= 0) {
            checkEncoding(bytes, charset, file.name());
        }
        // Files that were joined with cat have a mark at the start of each part.
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\n\uFEFF", "\n");
    }

    /** Returns the position of the character at {@code index}. */
    static Position position(String source, CharSequence text, int index) {
        int line = 1;
        int lineStart = 0;
        for (int i = 0; i < index; i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && (i + 1 == text.length() || text.charAt(i + 1) != '\n'))) {
                line++;
                lineStart = i + 1;
            }
        }
        return new Position(source, line, index - lineStart + 1);
    }

    private static byte[] bytes(InputFile file) {
        try (InputStream in = Files.newInputStream(file.path())) {
            if (Files.size(file.path()) <= Limits.FILE_BYTES) {
                // The size is only a hint: a pipe has none.
                byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
                if (bytes.length <= Limits.FILE_BYTES) {
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw new Refusal(
                    Position.of(file.name()),
                    "UnreadableFile",
                    "the file cannot be read (" + reason(e) + "): make it readable, or remove it");
        }
        throw new Refusal(
                Position.of(file.name()),
                "FileTooLarge",
                "the file is larger than " + (Limits.FILE_BYTES >> 20) + " MB: split it into several files");
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }

    private static Charset charset(byte[] bytes) {
        if (bytes.length < 4) {
            return bytes.length == 2 && bytes[0] == (byte) 0xFF ? UTF_16LE : UTF_8;
        }
        int start = ByteBuffer.wrap(bytes).getInt();
        if (start == 0xFEFF || start >>> 8 == 0) {
            return Charset.forName("UTF-32BE");
        }
        if (start == 0xFFFE0000 || start << 8 == 0) {
            return Charset.forName("UTF-32LE");
        }
        if (start >>> 16 == 0xFEFF || bytes[0] == 0) {
            return UTF_16BE;
        }
        return start >>> 16 == 0xFFFE || bytes[1] == 0 ? UTF_16LE : UTF_8;
    }

    private static void checkEncoding(byte[] bytes, Charset charset, String source) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
            decoded.flip();
            throw new Refusal(
                    position(source, decoded, decoded.length()),
                    "InvalidEncoding",
                    "the bytes here are not " + charset + " text: save the file as UTF-8");
        }
    }
}
