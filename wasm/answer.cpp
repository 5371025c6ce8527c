#include "answer.h"

#include <exception>
#include <new>

#include "base/error.h"
#include "phrases/lab.h"
#include "watch/lab_json.h"

namespace evictlab {

std::string AnswerWith(void (*write)(const void*, JsonWriter&), const void* context) {
  Message problem;
  try {
    JsonWriter json;
    write(context, json.BeginObject(JsonWriter::kOneLine).Key("value"));
    return json.End().Take();
  } catch (const InputError& error) {
    problem = error.message();
  } catch (const std::bad_alloc&) {
    problem = phrases::lab::kOutOfMemory;
  } catch (const std::exception& error) {
    problem = error.what();
  }
  JsonWriter json;
  WriteText(json.BeginObject(JsonWriter::kOneLine).Key("error"), problem);
  return json.End().Take();
}

}  // namespace evictlab
