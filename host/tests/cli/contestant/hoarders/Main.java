// Holds as many megabytes as its argument says, makes 300 MB of garbage, and answers a 1x1 grid.
public class Main {
    static byte[][] held;
    static byte[] garbage;

    public static void main(String[] args) throws Exception {
        held = new byte[Integer.parseInt(args[0]) * 16][1 << 16];
        for (int i = 0; i < 300 * 16; i++) {
            garbage = new byte[1 << 16];
        }
        String[] words = new String(System.in.readAllBytes()).split("\\s");
        System.out.println(words[5]);
    }
}
