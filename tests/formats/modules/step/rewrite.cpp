#include "formats/modules/step/rewrite.h"

#include <Message.hxx>
#include <STEPControl_Reader.hxx>
#include <STEPControl_Writer.hxx>
#include <TopoDS_Shape.hxx>

bool test_step_rewrite_as_ap203(const char *from, const char *to) {
    Message::DefaultMessenger()->ChangePrinters().Clear();
    STEPControl_Reader reader;
    STEPControl_Writer writer;
    DESTEP_Parameters parameters;
    parameters.WriteSchema = DESTEP_Parameters::WriteMode_StepSchema_AP203;
    parameters.WriteAssembly = DESTEP_Parameters::WriteMode_Assembly_On;
    return reader.ReadFile(from) == IFSelect_RetDone && reader.TransferRoots() > 0 &&
           writer.Transfer(reader.OneShape(), STEPControl_AsIs, parameters) == IFSelect_RetDone &&
           writer.Write(to) == IFSelect_RetDone;
}
