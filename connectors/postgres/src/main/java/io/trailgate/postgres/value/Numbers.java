package io.trailgate.postgres.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;

/** Floating-point and decimal numbers. */
final class Numbers {
    private static final int FLOAT_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;
    private static final int NEGATIVE = 0x4000;

    /** Above a power of two the gap is twice as wide, so the farther number may fit where the nearer does not. */
    private static final List<RoundingMode> ROUNDINGS = List.of(RoundingMode.HALF_EVEN, RoundingMode.UP);

    private Numbers() {}

    static String float4(ByteBuffer in) {
        float value = in.getFloat();
        float size = Math.abs(value);
        return floating(value, size - Math.nextDown(size), Math.ulp(size), FLOAT_DIGITS, size < Float.MIN_NORMAL);
    }

    static String float8(ByteBuffer in) {
        double value = in.getDouble();
        double size = Math.abs(value);
        return floating(value, size - Math.nextDown(size), Math.ulp(size), DOUBLE_DIGITS, size < Double.MIN_NORMAL);
    }

    /** The fewest digits that lie nearer to the value than to its neighbours. Java 17 sometimes prints more. */
    private static String floating(double value, double gapBelow, double gapAbove, int sureDigits, boolean subnormal) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        String sign = Math.copySign(1.0, value) < 0 ? "-" : "";
        if (value == 0) {
            return sign + "0";
        }
        BigDecimal exact = new BigDecimal(Math.abs(value));
        for (int digits = subnormal ? 1 : sureDigits; ; digits++) {
            for (RoundingMode rounding : ROUNDINGS) {
                BigDecimal near = exact.round(new MathContext(digits, rounding));
                BigDecimal error = near.subtract(exact);
                if (error.add(error).abs().compareTo(new BigDecimal(error.signum() < 0 ? gapBelow : gapAbove)) < 0) {
                    return sign + notation(near.stripTrailingZeros(), sureDigits);
                }
            }
        }
    }

    private static String notation(BigDecimal number, int plainDigits) {
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= -4 && exponent < plainDigits) {
            return number.toPlainString();
        }
        return number.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + padded(Math.abs(exponent), 2);
    }

    /** Groups of four digits, of which the first stands for a power of 10,000. */
    static String numeric(ByteBuffer in) {
        int groups = in.getChar();
        int power = in.getShort();
        int sign = in.getChar();
        int scale = in.getChar();
        if (sign > NEGATIVE) {
            return sign == 0xC000 ? "NaN" : sign == 0xD000 ? "Infinity" : "-Infinity";
        }
        StringBuilder text = new StringBuilder(sign == NEGATIVE ? "-" : "");
        text.append(power < 0 ? 0 : group(in, 0, groups));
        for (int i = 1; i <= power; i++) {
            text.append(padded(group(in, i, groups), 4));
        }
        int end = text.length() + (scale == 0 ? 0 : 1 + scale);
        text.append('.');
        for (int i = power + 1; text.length() < end; i++) {
            text.append(padded(group(in, i, groups), 4));
        }
        return text.substring(0, end);
    }

    private static int group(ByteBuffer in, int index, int groups) {
        return index < 0 || index >= groups ? 0 : in.getShort(in.position() + 2 * index);
    }

    static String money(ByteBuffer in) {
        BigDecimal amount = BigDecimal.valueOf(in.getLong(), 2);
        return String.format(Locale.ROOT, "%s$%,.2f", amount.signum() < 0 ? "-" : "", amount.abs());
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }
}
