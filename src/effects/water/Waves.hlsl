// The height function of the water, shared by the water, heat haze and underwater shaders.
#ifndef SQUALL_WAVES_INCLUDED
#define SQUALL_WAVES_INCLUDED

DECLARE_TEXTURE(_NoiseTex);
DECLARE_TEXTURE(_PackedTexture);

// A material cannot serialize arrays. It stores them in the rows of _WaveTable, or SquallWater.cs sets them.
#ifdef _USEWAVETABLE_ON
Texture2D<float4> _WaveTable;
#define READ_ARRAY(array, row, index) _WaveTable.Load(int3(index, row, 0))
#else
#define READ_ARRAY(array, row, index) array[index]
#endif
float4 _WaveList[64];     // Row 0: wave vector (x, z) in radians per meter, amplitude, phase.
float _WaveRates[64];     // Row 1: angular frequency, in radians per second.
float4 _RippleList[16];   // Row 2: center (x, z), maximum radius, start time.
float4 _RippleShapes[16]; // Row 3: amplitude, wavelength, speed, period (0: no repetition).

// _WaterHeight is the mean height of the surface, and _WaterExtent its minimum (x, z) and maximum (x, z).

struct Wave
{
    float height;
    float2 slope;
    float crest;        // Sum of height * wavenumber over the terms: a measure of curvature.
    float crestMeanSquare; // Mean square of `crest`.
};

float3 GetWaveNormal(Wave wave) { return normalize(float3(-wave.slope.x, 1, -wave.slope.y)); }

// Returns the value and the derivative of the waveform. Each waveform has the period and range of a sine, and is 0 at
// angle 0.
float2 EvaluateWaveform(float angle)
{
#if defined(_WAVESHAPE_SAWTOOTH)
    return float2(2 * frac(angle / TAU + 0.5) - 1, 2 / TAU);
#elif defined(_WAVESHAPE_TRIANGLE)
    float peakOffset = frac(angle / TAU + 0.25) - 0.5;
    return float2(1 - 4 * abs(peakOffset), (peakOffset < 0 ? 4 : -4) / TAU);
#else
    return float2(ReducedSin(angle), ReducedCos(angle));
#endif
}

void AddTerm(inout Wave sum, float2 xz, float2 frequency, float amplitude, float phase)
{
    float2 wave = amplitude * EvaluateWaveform(dot(xz, frequency) + phase);
    sum.height += wave.x;
    sum.slope += frequency * wave.y;
    sum.crest += wave.x * length(frequency);
    sum.crestMeanSquare += Square(amplitude * length(frequency)) / 2;
}

#ifdef _USEPACKEDTEXTURE_ON
float SampleWaveNoise(float2 uv) { return SAMPLE_LOD0(_PackedTexture, uv).g; }
float2 GetWaveNoiseTexelSize() { return _PackedTexture_TexelSize.xy / max(abs(_PackedTexture_ST.xy), 1e-6); }
#else
float SampleWaveNoise(float2 uv) { return SAMPLE_LOD0(_NoiseTex, uv).r; }
float2 GetWaveNoiseTexelSize() { return _NoiseTex_TexelSize.xy / max(abs(_NoiseTex_ST.xy), 1e-6); }
#endif

// The noise gradient is a central difference over one texel. The exact gradient of bilinear filtering is discontinuous,
// and would be visible as facets.
void ScaleByNoise(inout Wave sum, float2 xz)
{
    float scale = _WaveScale * _NoiseScale;
    float2 uv = xz * scale;
    float3 halfTexel = float3(GetWaveNoiseTexelSize() / 2, 0);
    float2 difference = float2(SampleWaveNoise(uv + halfTexel.xz) - SampleWaveNoise(uv - halfTexel.xz),
                               SampleWaveNoise(uv + halfTexel.zy) - SampleWaveNoise(uv - halfTexel.zy));
    float value = SampleWaveNoise(uv);
    sum.slope = sum.slope * value + difference * scale / GetWaveNoiseTexelSize() * sum.height;
    sum.height *= value;
    sum.crest *= value;
}

// Adds an expanding ring: three wavelengths of a cosine under the window (1 - x^2)^2.
void AddRipple(inout Wave sum, float2 xz, float4 ripple, float4 shape, float time)
{
    float age = time - ripple.w;
    if (age > 0 && shape.w > 0) age = frac(age / shape.w) * shape.w;
    float radius = shape.z * age;
    float2 outward = xz - ripple.xy;
    float ringOffset = (length(outward) - radius) / (1.5 * shape.y);
    if (age <= 0 || radius >= ripple.z || abs(ringOffset) >= 1) return;

    float amplitude = shape.x * Ease(radius / shape.y) * Square(1 - radius / ripple.z);
    float window = 1 - ringOffset * ringOffset;
    float angle = ringOffset * 1.5 * TAU;
    float radialSlope = window * (-4 * ringOffset * ReducedCos(angle) - window * ReducedSin(angle) * 1.5 * TAU) *
                        amplitude / (1.5 * shape.y);
    sum.height += amplitude * window * window * ReducedCos(angle);
    sum.slope += outward * radialSlope / max(length(outward), 1e-6);
}

Wave EvaluateWaves(float2 xz, float time)
{
    float waveTime = time + _WavePulse * (1 - ReducedCos(time));
    Wave sum = (Wave)0;
#ifdef _USEWAVES_ON
    for (int wave = 0; wave < (int)_WaveCount; wave++)
    {
        float4 term = READ_ARRAY(_WaveList, 0, wave);
        AddTerm(sum, xz, term.xy, term.z, term.w - READ_ARRAY(_WaveRates, 1, wave).x * waveTime);
    }
#else
    AddTerm(sum, xz, float2(_WaveScale * _Frequency1, 0), _Amplitude1 * _NoiseAmplitude, _WaveSpeed * waveTime);
    AddTerm(sum, xz, float2(0, _WaveScale * _Frequency2), _Amplitude2 * _NoiseAmplitude, 0.7 * _WaveSpeed * waveTime);
    ScaleByNoise(sum, xz);
#endif
#ifdef _RIPPLES
    for (int ring = 0; ring < (int)_RippleCount; ring++)
    {
        AddRipple(sum, xz, READ_ARRAY(_RippleList, 2, ring), READ_ARRAY(_RippleShapes, 3, ring), time);
    }
#endif
    return sum;
}

#endif
