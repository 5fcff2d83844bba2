package demo.closed;

import demo.opened.Note;

@SuppressWarnings("serial")
public class Memo extends Note {
    public String text = "";
}
