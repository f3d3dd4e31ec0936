package org.jvm2spirv.core.shape;

import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.reflect.ScalarType;

/** What is at one step. */
final class Found {
  /** A constant array over this size lives in global memory. */
  private static final int CONSTANT_BYTES = 8 << 10;

  Form form = Form.UNUSED;
  Class<?> type;
  int sameAs = -1;
  long bits;
  Class<?> elementClass;
  boolean large;

  static Found parse(JsonObject json, ClassCatalog catalog) {
    Found found = new Found();
    found.form = Form.named(json.text("form"));
    found.sameAs = json.index("sameAs");
    found.bits = json.number("bits");
    found.large = json.flag("large");
    if (found.form.isInstance()) {
      found.type = catalog.require(json.text("class"));
    }
    if (!json.text("elementClass").isEmpty()) {
      found.elementClass = catalog.require(json.text("elementClass"));
    }
    return found;
  }

  static boolean isLarge(long elements, Class<?> elementType) {
    return elements * ScalarType.of(elementType).bytes() > CONSTANT_BYTES;
  }

  static boolean isLarge(Object array) {
    return isLarge(Array.getLength(array), array.getClass().getComponentType());
  }

  Map<String, Object> toJson(ClassCatalog catalog) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("form", form.jsonName());
    if (type != null) {
      json.put("class", catalog.nameOf(type));
    }
    if (form == Form.SAME) {
      json.put("sameAs", sameAs);
    }
    if (form == Form.CONSTANT) {
      json.put("bits", bits);
    }
    if (elementClass != null) {
      json.put("elementClass", catalog.nameOf(elementClass));
    }
    if (large) {
      json.put("large", true);
    }
    return json;
  }

  boolean agreesWith(Found other) {
    return form == other.form
        && (type == other.type || !form.isInstance())
        && sameAs == other.sameAs
        && bits == other.bits
        && elementClass == other.elementClass
        && large == other.large;
  }
}
